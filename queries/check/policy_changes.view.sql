-- version: 1
-- The settled changes that a policy goes by. One is eligible if it has a class, and got each level that --level names.
-- A ledger's level may also be named by its verdict alone. One row per change.
WITH wanted AS MATERIALIZED (SELECT lower(key) AS reviewer, lower(value) AS level FROM settings, json_each(only_levels)),

levelled AS MATERIALIZED (
    SELECT change_id
    FROM wanted CROSS JOIN settings CROSS JOIN review_ties AS review
    WHERE lower(review.reviewer) = wanted.reviewer AND (
        wanted.level IN (lower(review.level), lower(level_name(review))) OR origin = 'ledger' AND instr(lower(review.level), wanted.level || ' ') = 1)
    GROUP BY change_id
    HAVING count(DISTINCT wanted.reviewer) = (SELECT count(*) FROM wanted)
)

SELECT change_id, repo_id, merged_us, class, size, failed, class IS NOT NULL AND (only_levels IS NULL OR change_id IN levelled) AS is_eligible
FROM settings CROSS JOIN change_fates
WHERE is_settled;
