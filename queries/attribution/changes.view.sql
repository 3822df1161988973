-- version: 5
-- public
-- Every change in the run's repositories and period, and what became of it. `failed` is null until the change is settled,
-- but a repair shows as soon as it lands. A change that several repairs blame shows the first. One row per change.
SELECT
    repos.name AS repo,
    facts.hash,
    iso_time(facts.merged_us) AS merged_at,
    facts.pull_request,
    facts.title,
    facts.author,
    facts.agent,
    facts.size,
    is_settled,
    failed,
    expected_rate,
    fix.hash AS repair,
    fix_change.pull_request AS repair_pull_request,
    coalesce(nullif(fix_titles.title, ''), fix.subject) AS repair_title,
    days_to_repair,
    evidence,
    probability,
    repos.web_url AS repo_url,
    iif(first_fault_id IS NULL, greatest_doubt(facts.change_id), NULL) AS doubtful_probability,
    facts.model,
    facts.is_by_bot,
    facts.class,
    facts.code_lines,
    expected_doubt,
    iso_time(repaired_us) AS repaired_at
FROM change_fates AS fates
CROSS JOIN change_facts AS facts USING (change_id)
CROSS JOIN repos ON repos.id = facts.repo_id
LEFT JOIN blames ON blames.rowid = first_fault_id
LEFT JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_titles AS fix_titles ON fix_titles.commit_id = fix_id
LEFT JOIN change_facts AS fix_change ON fix_change.change_id = fix_change_id
WHERE in_period(facts.merged_us)
ORDER BY repos.name, repos.id, facts.change_id DESC
keep_whole();
