-- version: 1
-- The corrections that do not apply. One row per warning.
SELECT printf(
    'the correction of %.12s%s has lapsed, since %s is in no history that calib has read; %s',
    fix, coalesce(' (' || fix_subject || ')', ''), iif(fix_id IS NULL, 'that commit', 'its culprit ' || substr(culprit, 1, 12)),
    iif(was_shared, 'mend or delete its row in the file of corrections',
        'if it still holds, give it again, and otherwise run `calib attribute ' || substr(fix, 1, 12) || ' --undo`')) AS warning
FROM correction_words
WHERE word <> 'undo' AND (fix_id IS NULL OR word = 'culprit' AND culprit_id IS NULL) AND EXISTS (SELECT 1 FROM repos)

UNION ALL

SELECT printf('the correction of %.12s is ignored, since its culprit %.12s is no earlier commit; put the repair under `fix`', fix, culprit)
FROM correction_words
WHERE word = 'culprit' AND culprit_id >= fix_id
ORDER BY warning;
