-- version: 1
-- The last record of an identity replaces the earlier ones whole. One row of current_takes per
-- identity, on each page that has changed.
DELETE FROM current_takes WHERE page_slug IN stale_slugs;

INSERT INTO current_takes (page_slug, row_num, take_id)
SELECT page_slug, row_num, max(event_id)
FROM take_rows
WHERE page_slug IN stale_slugs
GROUP BY page_slug, row_num;
