-- version: 1
-- Takes that were resolved in calib, and whose page, row or claim has changed since. One row per take.
SELECT page_slug || '#' || row_num AS id
FROM take_resolutions AS learned
WHERE resolved_quality IS NOT NULL
    AND event_id = (SELECT max(event_id) FROM take_resolutions WHERE page_slug = learned.page_slug AND row_num = learned.row_num)
    -- Once the take is resolved again under its new id, nothing is lost.
    AND claim NOT IN (SELECT claim FROM take_standings WHERE resolved_quality IS NOT NULL)
ORDER BY page_slug, row_num;
