-- version: 3
-- public
-- The fixes that walkback goes by, with how many files each changes, and whether that is now too many to blame one verdict.
-- One row per repository and commit.
SELECT
    cross_cut_thresholds.repo,
    fix_commits.hash,
    iso_time(fix_commits.committed_us) AS committed_at,
    fix_commits.kind,
    fix_commits.issue,
    commit_rows.subject,
    fix_commits.size,
    fix_commits.size > cross_cut_thresholds.threshold AS is_cross_cut
FROM fix_commits
JOIN commit_rows ON commit_rows.id = fix_commits.commit_id
JOIN cross_cut_thresholds ON cross_cut_thresholds.repo_id = fix_commits.repo_id
keep_whole();
