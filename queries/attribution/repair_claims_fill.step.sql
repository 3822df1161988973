-- version: 2
-- Decides which commits of repository :repo_id, from :first_commit_id on, are repairs by their messages, before a person
-- or a model has a say. One row of repair_claims per commit.
DELETE FROM repair_claims WHERE is_fresh(fix_id);

WITH RECURSIVE named AS MATERIALIZED (
    SELECT fix_id, min(CASE evidence WHEN 'revert' THEN '1revert' WHEN 'trailer' THEN '2trailer' ELSE '3message' END) AS evidence
    FROM named_culprit_rows
    WHERE is_fresh(fix_id)
    GROUP BY fix_id
),

claims AS MATERIALIZED (
    SELECT fix_id, substr(evidence, 2) AS recognised_by, 1 AS names_culprit FROM named
    UNION ALL
    SELECT commit_id, recognised_by, 0
    FROM repair_marks
    WHERE is_fresh(commit_id) AND why_no_fault IS NULL
        AND commit_id NOT IN (SELECT fix_id FROM named)
        -- A revert that found its target and is not above applies a change again, or touches none of its files.
        AND NOT (recognised_by = 'revert' AND EXISTS (
            SELECT 1 FROM culprit_names WHERE commit_id = repair_marks.commit_id AND evidence = 'revert' AND named_id IS NOT NULL))
),

-- Each claim, with every merge that stands between it and the mainline.
enclosures (fix_id, names_culprit, merge_id) AS (
    SELECT fix_id, names_culprit, fix_id FROM claims
    UNION ALL
    SELECT fix_id, names_culprit, merge.id
    FROM enclosures
    CROSS JOIN commit_rows AS merged ON merged.id = merge_id
    CROSS JOIN commit_rows AS merge ON merge.hash = merged.merged_by AND merge.repo_id = merged.repo_id
),

-- A repair counts once. A merge that is marked as one stands for what it brings in, unless that is several repairs,
-- or names its culprit.
merges AS MATERIALIZED (
    SELECT merge_id, count(*) > 1 OR max(names_culprit) AS gives_way, min(fix_id) AS inner_id
    FROM enclosures
    WHERE merge_id <> fix_id AND merge_id IN (SELECT fix_id FROM claims)
    GROUP BY merge_id
)

INSERT INTO repair_claims (fix_id, recognised_by, names_culprit)
SELECT fix_id, recognised_by, names_culprit
FROM claims
WHERE fix_id NOT IN (SELECT iif(gives_way, merge_id, inner_id) FROM merges);
