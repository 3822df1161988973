-- version: 3
-- The repairs that commit :key is, or brought in if it landed a change, those that a person has spoken of included.
-- One row per commit, with :key itself first.
SELECT hash
FROM change_commits AS named
CROSS JOIN change_commits AS within ON in_change(within, named) AND named.commit_id IN (named.change_id, within.commit_id)
CROSS JOIN commit_rows ON id = within.commit_id
WHERE named.commit_id = :key AND id IN (SELECT fix_id FROM repair_rows UNION ALL SELECT fix_id FROM commit_corrections)
ORDER BY id <> :key, id;
