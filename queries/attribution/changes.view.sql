-- version: 1
-- Every change in the run's repositories and period, and what became of it. `failed` is null until the change is settled,
-- but a repair shows as soon as it lands. A change that several repairs blame shows the first. One row per change.
WITH authors AS MATERIALIZED (SELECT repo_id, landing, group_concat(author, ', ') AS author FROM change_authors GROUP BY repo_id, landing),

signers AS MATERIALIZED (SELECT repo_id, landing, group_concat(agent, ', ') AS agent FROM change_agents GROUP BY repo_id, landing)

SELECT
    repos.name AS repo,
    change.hash,
    iso_time(merged_us) AS merged_at,
    titles.pull_request,
    coalesce(nullif(titles.title, ''), change.subject) AS title,
    author,
    agent,
    size,
    is_settled,
    failed,
    expected_rate,
    fix.hash AS repair,
    fix_change_titles.pull_request AS repair_pull_request,
    coalesce(nullif(fix_titles.title, ''), fix.subject) AS repair_title,
    days_to_repair,
    evidence,
    probability,
    repos.web_url AS repo_url
FROM change_fates AS fates
CROSS JOIN repos ON repos.id = fates.repo_id
CROSS JOIN commit_rows AS change ON change.id = change_id
LEFT JOIN commit_titles AS titles ON titles.commit_id = change_id
LEFT JOIN authors ON authors.repo_id = fates.repo_id AND authors.landing = fates.landing
LEFT JOIN signers ON signers.repo_id = fates.repo_id AND signers.landing = fates.landing
LEFT JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_titles AS fix_titles ON fix_titles.commit_id = fix_id
LEFT JOIN commit_titles AS fix_change_titles ON fix_change_titles.commit_id = fix_change_id
WHERE in_period(merged_us)
ORDER BY repos.name, repos.id, fates.landing DESC;
