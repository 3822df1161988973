-- version: 1
-- Finds takes that a file read after event :after_event_id has displaced: another file used the same page and row
-- number for a different claim, or had resolved it. One row with a count and an example, or none.
SELECT
    'take' AS noun,
    count(DISTINCT earlier.page_slug || '#' || earlier.row_num) AS n,
    min(earlier.page_slug || '#' || earlier.row_num) AS id,
    earlier_event.path AS earlier_path,
    later_event.path AS later_path
FROM take_rows AS later
CROSS JOIN take_rows AS earlier
    ON earlier.page_slug = later.page_slug AND earlier.row_num = later.row_num AND earlier.event_id < later.event_id
CROSS JOIN events AS earlier_event ON earlier_event.id = earlier.event_id
CROSS JOIN events AS later_event ON later_event.id = later.event_id
WHERE later.event_id > :after_event_id AND earlier_event.path <> later_event.path
    AND (later.claim <> earlier.claim OR later.resolved_quality IS NULL AND earlier.resolved_quality IS NOT NULL)
HAVING n > 0;
