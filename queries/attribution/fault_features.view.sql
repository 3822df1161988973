-- version: 1
-- What speaks for and against a repair's mending something that misbehaved on the mainline. One row per blame that is weighed.
-- A revert quotes its target's title, so the words there say nothing of it.
SELECT
    fix_id,
    culprit_id,
    1 AS any_blame,

    is_revert,
    is_revert AND NOT touches_code AS reverts_no_code,
    says_plan AS reverts_by_plan,
    says_breakage AS reverts_for_breakage,

    NOT is_revert AND opens_with_fix AS opens_with_fix,
    NOT is_revert AND says_polish AS says_polish,
    NOT is_revert AND says_looks AS says_looks,
    NOT is_revert AND says_logging AS says_logging,
    NOT is_revert AND says_tests AS says_tests,
    NOT is_revert AND says_more AS says_more,
    iif(is_revert, 0, ln((1 + title_bytes) / 50.0)) AS title_length,

    iif(is_revert, 0, share_of_code) AS share_of_code_files,
    iif(is_revert, 0, ln(1 + coalesce(restored_names, 0))) AS restores_names,
    ln(1 + coalesce(branch_commits, 0)) AS follows_own_commits,
    own_branch_choice > 0.02 AS suspects_own_branch
FROM (SELECT *, evidence = 'revert' AS is_revert FROM blame_facts);
