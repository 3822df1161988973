-- version: 2
-- Picks the record that counts for each page and row number. It is the last one read, and it replaces earlier ones
-- whole. Takes that a person removed are left out. Fills current_takes again for each page that has changed.
DELETE FROM current_takes WHERE page_slug IN stale_slugs;

INSERT INTO current_takes (page_slug, row_num, take_id)
SELECT page_slug, row_num, max(event_id)
FROM take_rows
WHERE page_slug IN stale_slugs AND event_id NOT IN (SELECT take_id FROM take_removals)
GROUP BY page_slug, row_num;
