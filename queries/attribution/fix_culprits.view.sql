-- version: 1
-- What each fix repaired, by the strongest evidence that it has. One row per fix and culprit; one with a
-- null culprit and a reason where that is unknown.
WITH candidates AS (
    SELECT fix_id, culprit_id, evidence, reason, iif(evidence = 'revert', 1, 2) AS strength FROM named_culprits

    UNION ALL
    SELECT fix_id, culprit_id, evidence,
        iif(culprit_id IS NULL, 'its lines go back beyond a shallow clone''s edge, or through a version that cannot be read', NULL), 3
    FROM line_culprits
    WHERE fix_id IN (SELECT fix_id FROM repairs)

    UNION ALL
    SELECT repairs.fix_id, NULL, NULL, coalesce(traced_fixes.failure, 'its lines are not traced; run `calib ingest --blame`'), 4
    FROM repairs
    LEFT JOIN traced_fixes ON traced_fixes.fix_id = repairs.fix_id
),

ranked AS (SELECT *, rank() OVER (PARTITION BY fix_id ORDER BY strength) AS rank FROM candidates)

SELECT DISTINCT fix_id, culprit_id, iif(culprit_id IS NULL, 'unknown', evidence) AS evidence, reason
FROM ranked
WHERE rank = 1;
