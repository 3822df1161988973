-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- What people have said of commits, and not taken back. `culprit_id` is null if that commit is gone. A word that blames a later
-- commit is left out. One row per commit.
SELECT words.repo_id, landing, fix_id, word, culprit_id, why
FROM correction_words AS words
CROSS JOIN commit_rows ON id = fix_id
WHERE word <> 'undo' AND coalesce(culprit_id < fix_id, 1) AND (words.repo_id, landing) IN due_changes;
