-- version: 2
-- Marks as stale each change with a commit that a person or a model has spoken of, or had. There are few of them.
INSERT OR IGNORE INTO stale_changes
SELECT repo_id, landing FROM culprit_judgement_rows CROSS JOIN commit_rows ON hash = fix WHERE landing IS NOT NULL
UNION ALL
SELECT commit_rows.repo_id, landing FROM correction_words CROSS JOIN commit_rows ON id = fix_id WHERE landing IS NOT NULL
UNION ALL
SELECT repo_id, landing FROM commit_corrections;
