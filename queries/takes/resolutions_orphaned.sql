-- version: 2
-- Resolutions made in calib that no longer count, because their take has since been moved, renumbered, reworded or
-- deleted from its page. One row per resolution.
SELECT page_slug || '#' || row_num AS id
FROM take_resolutions AS learned
WHERE resolved_quality IS NOT NULL
    AND event_id = (SELECT max(event_id) FROM take_resolutions WHERE page_slug = learned.page_slug AND row_num = learned.row_num)
    AND (page_slug, row_num) NOT IN (SELECT page_slug, row_num FROM take_removals JOIN take_rows ON take_rows.event_id = take_id)
    -- Once the take is resolved again under its new id, nothing is lost.
    AND claim NOT IN (SELECT claim FROM take_standings WHERE resolved_quality IS NOT NULL)
ORDER BY page_slug, row_num;
