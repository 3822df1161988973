-- version: 1
-- public
-- The lines behind each blame that fails a change, as they were just before the repair. A line that the repair left alone
-- is listed only if it changed none of that change's own. A blame that rests on words alone has no row. One row per change, repair and line.
SELECT
    repos.name AS repo,
    change.hash AS change,
    change.pull_request,
    fix.hash AS repair,
    fix_change.pull_request AS repair_pull_request,
    iso_time(repaired_us) AS repaired_at,
    path,
    line,
    text,
    distance = 0 AS is_changed,
    evidence,
    max(probability) AS probability
FROM settings
CROSS JOIN counted_blames AS blames
CROSS JOIN selected_repos AS repos ON repos.id = blames.repo_id
CROSS JOIN change_facts AS change ON change.change_id = blames.change_id
CROSS JOIN fix_lines USING (fix_id)
CROSS JOIN paths ON paths.id = path_id
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN change_facts AS fix_change ON fix_change.change_id = fix_change_id
WHERE is_in_time(blames) AND in_period(change.merged_us) AND is_blamed_line(fix_lines, blames.culprit_id)
GROUP BY change.change_id, fix_id, path, line
ORDER BY repaired_us DESC, fix_id DESC, change.change_id, path, line
keep_whole();
