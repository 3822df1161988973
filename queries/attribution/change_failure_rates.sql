-- version: 1
-- The share of changes that were later reverted or fixed, with a 95% Wilson interval. It is a lower bound,
-- since not every fault is fixed, marked and traced. One row per repository and group.
WITH changes AS MATERIALIZED (SELECT * FROM change_outcomes),

mode AS (SELECT group_changes_by AS mode FROM settings),

signatures AS (
    -- Whoever pressed the merge button did not write the change.
    SELECT repo_id, landing, author_name AS name, author_email AS email
    FROM mode CROSS JOIN commit_rows
    WHERE mode = 'author' AND parent_count < 2
    UNION
    SELECT repo_id, landing, name, value
    FROM mode CROSS JOIN commit_trailers ON kind = mode CROSS JOIN commit_rows ON commit_rows.id = commit_id
),

memberships AS MATERIALIZED (
    SELECT repo_id, landing, coalesce((
        SELECT proper_name FROM mailmap
        WHERE mailmap.repo_id = signatures.repo_id AND mailmap.email = signatures.email AND mailmap.name IN ('', signatures.name)
        ORDER BY mailmap.name DESC), nullif(name, ''), email) AS name
    FROM signatures
    UNION
    SELECT repo_id, landing, substr(merged_at, 1, 7) FROM mode CROSS JOIN changes WHERE mode = 'month'
    UNION
    SELECT repo_id, landing, iif(instr(path, '/'), substr(path, 1, instr(path, '/') - 1), '.')
    FROM mode CROSS JOIN changes CROSS JOIN commit_paths USING (commit_id) CROSS JOIN paths ON paths.id = path_id
    WHERE mode = 'directory'
),

grouped AS (
    SELECT changes.*, coalesce(memberships.name, iif(mode = 'all', 'all', '(none)')) AS name
    FROM changes CROSS JOIN mode LEFT JOIN memberships USING (repo_id, landing)
),

ranked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY repo_id, name ORDER BY days_to_fix NULLS LAST) AS rank,
        count(days_to_fix) OVER (PARTITION BY repo_id, name) AS failed
    FROM grouped
)

SELECT
    repo,
    name,
    count(*) AS changes,
    sum(is_reverted) AS reverted,
    sum(is_culprit) AS culprits,
    failed,
    1.0 * failed / count(*) AS failure_rate,
    wilson_low(failed, count(*)) AS failure_rate_low,
    wilson_high(failed, count(*)) AS failure_rate_high,
    avg(days_to_fix) FILTER (WHERE rank IN ((failed + 1) / 2, (failed + 2) / 2)) AS median_days_to_fix
FROM ranked
GROUP BY repo_id, name
ORDER BY repo, repo_id, iif((SELECT mode FROM mode) = 'month', 0, count(*)) DESC, name;
