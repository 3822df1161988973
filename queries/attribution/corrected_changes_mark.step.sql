-- version: 1
-- Marks as stale each change with a commit that a person or a model has spoken of. There are few of them.
INSERT OR IGNORE INTO stale_changes
SELECT repo_id, landing
FROM (SELECT fix FROM correction_rows UNION SELECT fix FROM culprit_judgement_rows)
CROSS JOIN commit_rows ON hash = fix
WHERE landing IS NOT NULL;
