-- version: 1
-- When a merge moves lines within file :file_id, their old events are dropped, which leaves gaps in the earlier reads.
-- A read must be an unbroken range of events, so this makes each stretch between two gaps a read of its own.
DROP TABLE IF EXISTS temp.broken_reads;

CREATE TEMP TABLE broken_reads AS
SELECT id, read_us, context, last_held_event_id, last_event_id, (SELECT max(id) FROM reads) AS last_read_id
FROM reads
WHERE file_id = :file_id AND last_event_id - last_held_event_id > (
    SELECT count(*) FROM event_rows WHERE event_rows.id > last_held_event_id AND event_rows.id <= last_event_id);

WITH left_over AS (
    SELECT
        broken_reads.id AS read_id, read_us, context, event_rows.id AS event_id,
        event_rows.id - row_number() OVER (ORDER BY event_rows.id) AS stretch
    FROM broken_reads
    CROSS JOIN event_rows ON event_rows.id > last_held_event_id AND event_rows.id <= last_event_id
)
INSERT INTO reads (file_id, read_us, context, first_event_id, last_event_id, last_held_event_id)
SELECT :file_id, read_us, context, min(event_id), max(event_id), min(event_id) - 1
FROM left_over
GROUP BY read_id, stretch;

UPDATE event_rows SET read_id = stretches.read_id
FROM (
    SELECT reads.id AS read_id, event_rows.id AS event_id
    FROM reads
    CROSS JOIN event_rows ON event_rows.id BETWEEN first_event_id AND last_event_id
    WHERE reads.id > (SELECT max(last_read_id) FROM broken_reads)
    LIMIT -1 -- keeps the planner from starting at event_rows
) AS stretches
WHERE event_rows.id = stretches.event_id;

UPDATE reads SET last_event_id = last_held_event_id WHERE id IN (SELECT id FROM broken_reads);
DELETE FROM reads WHERE file_id = :file_id AND last_event_id < first_event_id;
DELETE FROM problem_rows WHERE NOT EXISTS (SELECT 1 FROM event_rows WHERE id = problem_rows.event_id);
