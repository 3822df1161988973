-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- What is known of each blame that has to be weighed: one that no trailer, person or model vouches for.
-- Who wrote a commit plays no part, since that is what is being judged. One row per such repair and culprit.
WITH wordings AS MATERIALIZED (SELECT * FROM blame_wordings),

pairs AS MATERIALIZED (
    SELECT
        pairs.repo_id, pairs.landing, fix_id, culprit_id, evidence, type,
        culprit.landing AS culprit_landing, change_of(culprit_id) AS culprit_change_id, change_of(fix_id) AS fix_change_id,
        lower(regexp_erase('"[^"]*"|`[^`]*`', coalesce(nullif(title, ''), fix.subject))) AS words,
        iif(evidence = 'revert', lower(regexp_erase('"[^\n]*"', substr(fix.message, 1, 1000))), '') AS revert_words
    FROM due_changes
    CROSS JOIN fix_culprits AS pairs USING (repo_id, landing)
    CROSS JOIN commit_rows AS fix ON fix.id = fix_id
    CROSS JOIN commit_titles ON commit_id = fix_id
    CROSS JOIN commit_rows AS culprit ON culprit.id = culprit_id
    WHERE evidence IN ('revert', 'message', 'blame', 'context')
        AND NOT EXISTS (SELECT 1 FROM culprit_judgements WHERE fix = fix.hash AND culprit = culprit.hash)
)

SELECT
    pairs.repo_id,
    pairs.landing,
    pairs.fix_id,
    culprit_id,
    evidence,
    choice_of_change(pairs.fix_id, culprit_change_id) AS choice,
    coalesce(choice_of_change(pairs.fix_id, fix_change_id), 0.0) AS own_branch_choice,
    (
        SELECT total(changed_lines) FILTER (WHERE suspect.change_id = culprit_change_id) / max(1, total(changed_lines))
        FROM suspect_rows CROSS JOIN change_commits AS suspect ON suspect.commit_id = suspect_id
        WHERE fix_id = pairs.fix_id
    ) AS share_of_lines,
    (
        SELECT coalesce(avg(EXISTS (SELECT 1 FROM commit_paths WHERE commit_id = culprit_id AND path_id = own.path_id)), 0.0)
        FROM commit_paths AS own CROSS JOIN path_kinds USING (path_id)
        WHERE own.commit_id = pairs.fix_id AND path_kinds.repo_id = pairs.repo_id AND kind = 'code'
    ) AS share_of_code,
    (
        SELECT coalesce(avg(kind = 'translation' OR path REGEXP on_screen), 0.0)
        FROM commit_paths CROSS JOIN path_kinds USING (path_id) CROSS JOIN paths ON paths.id = path_id
        WHERE commit_id = pairs.fix_id AND path_kinds.repo_id = pairs.repo_id AND kind IN ('code', 'translation')
    ) AS share_on_screen,
    header_lines,
    recency,
    max(0, pairs.landing - culprit_landing) + (
        SELECT count(*) FROM change_commits
        WHERE repo_id = pairs.repo_id AND is_inner AND commit_id = change_id AND commit_id > culprit_change_id AND commit_id <= fix_change_id
    ) AS changes_since,
    EXISTS (
        SELECT 1 FROM commit_paths CROSS JOIN path_kinds USING (path_id)
        WHERE commit_id = culprit_id AND path_kinds.repo_id = pairs.repo_id AND kind IN ('code', 'manifest')
    ) AS touches_code,
    restored_names,
    traced_fixes.added_names,
    branch_commits,
    type IS NOT NULL AS has_type,
    length(CAST(words AS BLOB)) AS title_bytes,
    words REGEXP plain_fix AS opens_with_fix,
    words REGEXP polish AS says_polish,
    words REGEXP looks AS says_looks,
    words REGEXP logging AS says_logging,
    words REGEXP tests AS says_tests,
    words REGEXP more AS says_more,
    revert_words REGEXP planned AS says_plan,
    revert_words REGEXP breakage AS says_breakage
FROM pairs
CROSS JOIN wordings
LEFT JOIN traced_fixes ON traced_fixes.fix_id = pairs.fix_id
LEFT JOIN suspect_rows ON (suspect_rows.fix_id, suspect_id) = (pairs.fix_id, culprit_id);
