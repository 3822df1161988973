-- version: 5
-- refills: (repo_id, landing) IN stale_changes
-- What each repair mended, by the strongest evidence that it has. `blames` says how far to trust that.
-- One row per repair and culprit, or one with a null culprit and a reason where that is unknown.
WITH fixes AS MATERIALIZED (SELECT repair_rows.* FROM due_changes CROSS JOIN repair_rows USING (repo_id, landing)),

said (fix_id, evidence, culprit_id, why) AS (
    SELECT fix_id, 'person', culprit_id, why FROM fixes CROSS JOIN commit_corrections USING (fix_id) WHERE word = 'culprit'
    UNION ALL
    SELECT fix_id, 'judge', (SELECT id FROM commit_rows WHERE hash = culprit AND repo_id = fixes.repo_id), why
    FROM fixes CROSS JOIN culprit_judgements ON fix = hash
    WHERE word = 'culprit'
),

candidates (fix_id, culprit_id, evidence, reason) AS (
    SELECT fix_id, culprit_id, evidence, iif(culprit_id IS NULL, 'the commit that was named is no longer in the history', why) FROM said
    UNION ALL
    SELECT fix_id, culprit_id, evidence, reason FROM fixes CROSS JOIN named_culprit_rows USING (fix_id)
    UNION ALL
    SELECT fix_id, culprit_id, evidence, NULL FROM fixes CROSS JOIN line_culprits USING (fix_id)
    UNION ALL
    SELECT fix_id, NULL, NULL, CASE
        WHEN basis IS NULL THEN 'its lines are not traced; run `calib ingest --blame`'
        ELSE coalesce(failure, 'no suspect is likely enough')
    END
    FROM fixes LEFT JOIN traced_fixes USING (fix_id)
),

ranked AS (
    SELECT *, rank() OVER (PARTITION BY fix_id ORDER BY CASE evidence
        WHEN 'person' THEN 1 WHEN 'revert' THEN 2 WHEN 'trailer' THEN 3 WHEN 'message' THEN 4 WHEN 'judge' THEN 5
        WHEN 'blame' THEN 6 WHEN 'context' THEN 6 ELSE 7 END) AS rank
    FROM candidates
),

-- To revert or name a release is to accuse what it brought in. Lines that are traced to a merge are its own.
narrowed AS (
    SELECT
        fix_id, iif(merge_id IS NULL, culprit_id, bulk_id) AS culprit_id, evidence,
        iif(merge_id IS NOT NULL AND bulk_id IS NULL,
            printf('it names a merge of %d changes; `calib attribute --culprit` can say which was at fault', changes), reason) AS reason
    FROM ranked
    LEFT JOIN outer_merges ON merge_id = culprit_id AND (evidence IN ('revert', 'trailer', 'message') OR evidence = 'person' AND NOT is_change)
    WHERE rank = 1
)

SELECT DISTINCT
    repo_id, landing, fix_id, culprit_id,
    CASE
        WHEN culprit_id IS NULL THEN 'unknown'
        -- A rollback need not name its target, if it takes back most of what that did.
        WHEN evidence IN ('blame', 'context') AND EXISTS (
            SELECT 1 FROM repair_marks CROSS JOIN suspect_rows ON (suspect_rows.fix_id, suspect_id) = (commit_id, culprit_id)
            WHERE commit_id = narrowed.fix_id AND undone IS NOT NULL AND 2 * (changed_lines + restored_lines) > added_lines + removed_lines) THEN 'revert'
        ELSE evidence
    END AS evidence,
    reason, recognised_by
FROM narrowed
CROSS JOIN repair_rows USING (fix_id);
