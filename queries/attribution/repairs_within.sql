-- version: 2
-- The repairs that commit :key is, or brought in if it is on the mainline, those that a person has spoken of included.
-- One row per commit, with :key itself first.
SELECT within.hash
FROM commit_rows AS named
CROSS JOIN commit_rows AS within ON within.repo_id = named.repo_id AND within.landing = named.landing AND (named.is_mainline OR within.id = named.id)
WHERE named.id = :key AND (within.id IN (SELECT fix_id FROM repair_rows) OR within.hash IN (SELECT fix FROM corrections))
ORDER BY within.id <> named.id, within.id;
