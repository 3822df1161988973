-- version: 1
-- The way from a change to its repair, in words that follow "the verdict". One row per repair and culprit.
SELECT
    fix_id,
    culprit_id,
    'covers ' || substr(culprit.hash, 1, 12) || ' (' || culprit.subject || '), '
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
                    WHERE fix_lines.fix_id = fix.id AND origin_id = culprit_id AND distance <= (evidence = 'context')
                    ORDER BY is_minor, paths.path, line LIMIT 5)
            ) || iif(evidence = 'blame', ', changed by ', ', next to lines added by '), 'which is the likeliest suspect for ')
        END
        || substr(fix.hash, 1, 12) || ' (' || fix.subject || ')' AS chain
FROM commit_rows AS fix
CROSS JOIN fix_culprits AS pairs ON (pairs.repo_id, pairs.landing, fix_id) = (fix.repo_id, fix.landing, fix.id)
CROSS JOIN commit_rows AS culprit ON culprit.id = culprit_id;
