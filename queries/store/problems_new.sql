-- version: 1
-- The first :per_file problems of each file among events :first_event_id to :last_event_id,
-- with the file's totals. One row per problem.
WITH ranked AS (
    SELECT
        path, line, is_set_aside, reason,
        row_number() OVER (PARTITION BY path ORDER BY event_id) AS rank,
        count(*) OVER (PARTITION BY path) AS problems,
        sum(is_set_aside) OVER (PARTITION BY path) AS set_asides
    FROM problems
    WHERE event_id BETWEEN :first_event_id AND :last_event_id
)
SELECT path, line, is_set_aside, reason, rank, problems, set_asides
FROM ranked
WHERE rank <= :per_file
ORDER BY path, rank;
