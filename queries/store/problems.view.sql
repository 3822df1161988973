-- version: 2
-- public
-- Lines that were set aside, or read with a warning, and that their file still holds.
-- One row per problem.
SELECT
    problem_rows.event_id,
    file_reads.source_id,
    file_reads.path,
    event_rows.line,
    problem_rows.is_set_aside,
    problem_rows.reason,
    problem_rows.found_by
FROM problem_rows
CROSS JOIN event_rows ON event_rows.id = problem_rows.event_id
CROSS JOIN file_reads ON file_reads.read_id = event_rows.read_id
WHERE event_rows.id <= file_reads.last_held_event_id;
