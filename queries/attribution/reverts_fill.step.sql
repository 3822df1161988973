-- version: 1
-- Finds what each revert of repository :repo_id, from :first_commit_id on, undoes. It counts only if it touches a file
-- that its target touched, and the surest form of name that finds a target is used. One row of `reverts` per revert and target.
DELETE FROM reverts WHERE is_fresh(revert_id);

WITH RECURSIVE found AS MATERIALIZED (
    SELECT commit_id, named_id, form, rank() OVER (PARTITION BY commit_id ORDER BY form) AS rank -- hash, pull request, revision, title
    FROM culprit_names
    WHERE evidence = 'revert' AND EXISTS (
        SELECT 1 FROM commit_paths AS own CROSS JOIN commit_paths AS target ON target.commit_id = named_id AND target.path_id = own.path_id
        WHERE own.commit_id = culprit_names.commit_id)
),

links AS MATERIALIZED (SELECT DISTINCT commit_id, named_id FROM found WHERE rank = 1),

-- To undo a revert is to apply a change again, and to undo that is a revert once more.
chains (commit_id, named_id, is_reapplying) AS (
    SELECT commit_id, named_id, EXISTS (SELECT 1 FROM repair_marks WHERE commit_id = named_id AND recognised_by = 'revert')
    FROM links
    WHERE named_id NOT IN (SELECT commit_id FROM links)
    UNION
    SELECT links.commit_id, links.named_id, NOT chains.is_reapplying FROM chains JOIN links ON links.named_id = chains.commit_id
)

INSERT INTO reverts (revert_id, target_id, is_reapplying)
SELECT commit_id, named_id, min(is_reapplying) FROM chains WHERE is_fresh(commit_id) GROUP BY commit_id, named_id;
