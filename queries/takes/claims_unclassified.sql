-- version: 1
-- Claims whose takes lack a falsifiability or a category and that nobody has classified or, with
-- :again, that anyone but :classifier has. One row per claim.
SELECT take_rows.claim
FROM current_takes
CROSS JOIN take_rows ON take_rows.event_id = current_takes.take_id
LEFT JOIN take_classes ON take_classes.event_id = current_takes.class_id
WHERE (take_rows.falsifiability IS NULL OR take_rows.falsifiability_category IS NULL)
    AND (take_classes.event_id IS NULL OR :again AND take_classes.classified_by <> :classifier)
GROUP BY take_rows.claim
ORDER BY min(take_rows.event_id);
