-- version: 1
-- A read is the range of events that came from one file at one time. This gives each read its file, and the last of
-- its events that still counts, since lines may have been removed from the file. One row per read.
SELECT
    reads.id AS read_id,
    files.source_id,
    files.format,
    files.path,
    reads.context,
    reads.read_us,
    reads.first_event_id,
    reads.last_event_id,
    reads.last_held_event_id,
    -- A log's lines count once read, so rotation loses nothing; other files are mirrored.
    iif(files.is_log, reads.last_event_id, reads.last_held_event_id) AS last_counted_event_id
FROM reads
JOIN files ON files.id = reads.file_id;
