-- version: 1
-- The repairs since --repaired-since that make no new failure, because they came too late or their change had failed already.
-- It has the columns of changes_failed that a list shows, newest first. One row per change and repair.
SELECT
    repos.name AS repo, change.hash, iso_time(change.merged_us) AS merged_at, change.pull_request, change.title, change.author, change.agent, change.size,
    fix.hash AS repair, fix_change.pull_request AS repair_pull_request, coalesce(nullif(fix_titles.title, ''), fix.subject) AS repair_title,
    days_to_repair, evidence, max(probability) AS probability, web_url AS repo_url, iso_time(repaired_us) AS repaired_at, how_sure(max(probability)) AS how_sure
FROM settings
CROSS JOIN counted_blames AS blames
CROSS JOIN repos ON repos.id = blames.repo_id
CROSS JOIN change_facts AS change ON change.change_id = blames.change_id
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_titles AS fix_titles ON fix_titles.commit_id = fix_id
LEFT JOIN change_facts AS fix_change ON fix_change.change_id = fix_change_id
WHERE repaired_us BETWEEN repaired_since_us AND now_us AND is_selected(repos.id) AND in_period(change.merged_us)
GROUP BY change.change_id, fix_id
HAVING NOT max(blame_id IS first_fault_of(change.change_id))
ORDER BY repaired_us DESC, change.change_id DESC, fix_id;
