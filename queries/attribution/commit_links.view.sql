-- version: 4
-- Each repair and culprit, under every commit that it concerns: the two themselves, and the changes that landed them.
-- One row per such commit, repair and culprit.
SELECT DISTINCT concerned.id AS commit_id, fix_id, culprit_id, evidence, reason, probability, status, days_to_repair
FROM blames AS pairs
CROSS JOIN commit_rows AS either ON either.id IN (fix_id, culprit_id)
CROSS JOIN commit_rows AS concerned ON concerned.id IN (either.id, change_of(either.id));
