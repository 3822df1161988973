-- version: 5
-- What became of each change past the grace period. One row per change, however many fixes name it.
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
    facts.hash,
    iso_time(merged_us) AS merged_at,
    subject,
    coalesce(is_reverted, 0) AS is_reverted,
    coalesce(is_culprit, 0) AS is_culprit,
    days_to_fix,
    facts.change_id AS commit_id, facts.repo_id, facts.landing
FROM selected_repos AS repos
CROSS JOIN change_facts AS facts ON facts.repo_id = repos.id
CROSS JOIN commit_rows ON commit_rows.id = facts.change_id
LEFT JOIN failures ON failures.change_id = facts.change_id
WHERE merged_us < (SELECT scored_before_us FROM grace_period);
