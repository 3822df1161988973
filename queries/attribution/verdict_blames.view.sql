-- version: 2
-- The passing verdicts on a change that holds a culprit: those that name the change, and each skill's last word on it.
-- One row per verdict, culprit and repair.
WITH covering AS MATERIALIZED (
    SELECT
        verdict_changes.*,
        row_number() OVER (PARTITION BY change_id, ledger_id, skill ORDER BY made_us DESC, verdict_id DESC) AS rank
    FROM verdict_changes
),

spans AS MATERIALIZED (
    SELECT verdict_id, ledger_id, coalesce(pull_changes.change_id, covering.change_id) AS change_id
    FROM covering
    LEFT JOIN pull_changes USING (pull_id)
    WHERE verdict = 'PASS' AND (tied_by <> 'files' OR rank = 1)
),

blamed AS (SELECT * FROM (SELECT * FROM escaped_faults LIMIT -1) JOIN spans USING (change_id))

SELECT DISTINCT
    verdict_id, ledger_id, repo_id, evidence, fix_id, fix_hash, fixed_us, culprit_hash,
    'covers ' || substr(culprit_hash, 1, 12) || ' (' || (SELECT subject FROM commit_rows WHERE id = culprit_id) || '), '
        || CASE evidence
            WHEN 'revert' THEN 'which was reverted by '
            WHEN 'trailer' THEN 'which is named in the Fixes: trailer of '
            WHEN 'message' THEN 'which is blamed in the message of '
            WHEN 'person' THEN 'which a person named as the culprit of '
            WHEN 'judge' THEN 'which a model named as the culprit of '
            ELSE coalesce('which wrote ' || (
                SELECT group_concat(place, ', ') FROM (
                    SELECT paths.path || ':' || line || ' `' || text || '`' AS place
                    FROM fix_lines CROSS JOIN paths ON paths.id = path_id
                    WHERE fix_lines.fix_id = blamed.fix_id AND origin_id = culprit_id AND distance <= (evidence = 'context')
                    ORDER BY is_minor, paths.path, line LIMIT 5)
            ) || iif(evidence = 'blame', ', changed by ', ', next to lines added by '), 'which is the likeliest suspect for ')
        END
        || substr(fix_hash, 1, 12) || ' (' || (SELECT subject FROM commit_rows WHERE id = fix_id) || ')' AS chain
FROM blamed;
