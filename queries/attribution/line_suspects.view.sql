-- version: 1
-- The commits that last touched the lines that a fix removes or, if it only adds, the lines next to its
-- insertions. A null origin stands for those that cannot be told. One row per fix and commit.
-- Tests, lock files and generated files count only when the fix has nothing else.
WITH counted_kinds AS MATERIALIZED (SELECT fix_id, min(is_minor) AS is_minor FROM fix_lines GROUP BY fix_id),

weighed AS (
    SELECT
        fix_id,
        origin_id,
        min(distance) AS distance,
        min(min(distance)) OVER (PARTITION BY fix_id) AS nearest,
        total(iif(distance = 0, 1, 0.5 / distance)) AS weight
    FROM counted_kinds
    CROSS JOIN fix_lines USING (fix_id, is_minor)
    GROUP BY fix_id, origin_id
)

SELECT fix_id, origin_id, iif(distance = 0, 'blame', 'context') AS evidence, weight, origin.committed_us
FROM weighed
LEFT JOIN commit_rows AS origin ON origin.id = weighed.origin_id
WHERE distance = nearest;
