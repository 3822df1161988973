-- version: 4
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
        AND NOT (undone IS NOT NULL AND EXISTS (
            SELECT 1 FROM culprit_names WHERE commit_id = repair_marks.commit_id AND evidence = 'revert' AND named_id IS NOT NULL))
),

-- What each merge that is marked as a repair brings in, down to the next such merges.
enclosed (merge_id, commit_id, hash, is_other_pull) AS (
    SELECT fix_id, fix_id, hash, 0 FROM claims CROSS JOIN commit_rows ON id = fix_id WHERE parent_count > 1
    UNION ALL
    SELECT merge_id, id, merged.hash, is_other_pull OR id IN (SELECT inner_pulls.commit_id FROM inner_pulls)
    FROM enclosed CROSS JOIN commit_rows AS merged ON merged_by = enclosed.hash AND +repo_id = :repo_id
    WHERE commit_id = merge_id OR commit_id NOT IN (SELECT fix_id FROM claims)
),

inner_claims AS MATERIALIZED (
    SELECT merge_id, fix_id, names_culprit, is_other_pull FROM enclosed JOIN claims ON fix_id = commit_id WHERE fix_id <> merge_id
),

-- A repair counts once. A merge that is marked as one stands for what it brings in, unless that is several repairs,
-- names its culprit, or is a pull request of its own.
merges AS MATERIALIZED (
    SELECT
        merge_id, min(fix_id) AS inner_id,
        count(*) > 1 OR max(names_culprit OR is_other_pull OR fix_id IN (SELECT merge_id FROM inner_claims)) AS gives_way
    FROM inner_claims
    GROUP BY merge_id
)

INSERT INTO repair_claims (fix_id, recognised_by, names_culprit)
SELECT fix_id, recognised_by, names_culprit
FROM claims
WHERE fix_id NOT IN (SELECT iif(gives_way, merge_id, inner_id) FROM merges);
