-- version: 1
-- public
-- What people have said of repairs with `calib attribute`, and not taken back. One row per commit.
SELECT fix, word, culprit, why, iso_time(said_us) AS said_at
FROM correction_rows
WHERE word <> 'undo' AND event_id = (SELECT max(event_id) FROM correction_rows AS same WHERE same.fix = correction_rows.fix);
