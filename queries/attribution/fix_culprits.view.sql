-- version: 2
-- What each repair mended, by the strongest evidence that it has. Only a suspect has a probability.
-- One row per repair and culprit, or one with a null culprit and a reason where that is unknown.
WITH fixes AS MATERIALIZED (SELECT * FROM repairs),

said (evidence, fix, culprit, why) AS (
    SELECT 'person', fix, culprit, why FROM corrections WHERE word = 'culprit'
    UNION ALL
    SELECT 'judge', fix, culprit, why FROM culprit_judgements WHERE word = 'culprit'
),

candidates (fix_id, culprit_id, evidence, reason, probability) AS (
    SELECT fix.id, culprit.id, evidence, iif(culprit.id IS NULL, 'the commit that was named is no longer in the history', why), NULL
    FROM said
    CROSS JOIN commit_rows AS fix ON fix.hash = said.fix
    LEFT JOIN commit_rows AS culprit ON culprit.hash = said.culprit AND culprit.repo_id = fix.repo_id AND +culprit.landing > 0
    UNION ALL
    SELECT fix_id, culprit_id, evidence, reason, NULL FROM named_culprits
    UNION ALL
    SELECT fix_id, culprit_id, evidence, NULL, probability FROM line_culprits
    UNION ALL
    SELECT fix_id, NULL, NULL, iif(basis IS NULL, 'its lines are not traced; run `calib ingest --blame`', coalesce(failure, 'no suspect is likely enough')), NULL
    FROM fixes
    LEFT JOIN traced_fixes USING (fix_id)
),

ranked AS (
    SELECT candidates.*, recognised_by, rank() OVER (PARTITION BY fix_id ORDER BY CASE evidence
        WHEN 'person' THEN 1 WHEN 'revert' THEN 2 WHEN 'trailer' THEN 3 WHEN 'message' THEN 4 WHEN 'judge' THEN 5
        WHEN 'blame' THEN 6 WHEN 'context' THEN 6 ELSE 7 END) AS rank
    FROM candidates
    JOIN fixes USING (fix_id)
)

SELECT DISTINCT fix_id, culprit_id, iif(culprit_id IS NULL, 'unknown', evidence) AS evidence, reason, probability, recognised_by
FROM ranked
WHERE rank = 1;
