-- version: 1
-- The commits that last touched the lines that a fix removes or, if it only adds, the lines next to its
-- insertions. A null origin stands for those that cannot be told. One row per fix and commit.
WITH counted_lines AS (
    SELECT *
    FROM fix_lines
    -- Tests, lock files and generated files count only when the fix has nothing else.
    WHERE is_minor = (SELECT min(is_minor) FROM fix_lines AS others WHERE others.fix_id = fix_lines.fix_id)
),

weighed AS (
    SELECT
        fix_id,
        origin_id,
        min(distance) AS distance,
        min(min(distance)) OVER (PARTITION BY fix_id) AS nearest,
        total(iif(distance = 0, 1, 0.5 / distance)) AS weight
    FROM counted_lines
    GROUP BY fix_id, origin_id
)

SELECT fix_id, origin_id, iif(distance = 0, 'blame', 'context') AS evidence, weight, origin.committed_us
FROM weighed
LEFT JOIN commit_rows AS origin ON origin.id = weighed.origin_id
WHERE distance = nearest;
