-- version: 4
-- What became of each change past the grace period: a mainline commit, with all that it merged.
-- One row per change, however many fixes name it.
WITH failures AS MATERIALIZED (
    SELECT
        change_id,
        max(evidence = 'revert') AS is_reverted,
        max(evidence <> 'revert') AS is_culprit,
        max(0.0, min(fixed_us - landed_us) / 86400e6) AS days_to_fix
    FROM counted_blames
    WHERE repaired_us <= (SELECT now_us FROM settings)
    GROUP BY change_id
)

SELECT
    repos.name AS repo,
    commit_rows.hash,
    iso_time(committed_us) AS merged_at,
    subject,
    coalesce(is_reverted, 0) AS is_reverted,
    coalesce(is_culprit, 0) AS is_culprit,
    days_to_fix,
    commit_rows.id AS commit_id, repo_id, landing
FROM selected_repos AS repos
CROSS JOIN commit_rows ON commit_rows.repo_id = repos.id AND commit_rows.is_mainline
LEFT JOIN failures ON failures.change_id = commit_rows.id
WHERE NOT is_edge AND committed_us < (SELECT scored_before_us FROM grace_period);
