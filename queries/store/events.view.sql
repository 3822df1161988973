-- version: 2
-- public
-- Every line that calib has read or learned, as it was. One row per event.
SELECT
    event_rows.id,
    file_reads.format,
    nullif(file_reads.path, '') AS path,
    event_rows.line,
    event_rows.raw,
    event_rows.attachment,
    iso_time(file_reads.read_us) AS read_at,
    event_rows.id <= file_reads.last_counted_event_id AS is_counted
FROM event_rows
JOIN file_reads ON file_reads.read_id = event_rows.read_id;
