-- version: 1
-- Adds one row to `findings` for each predicate that predicates_fire has found to fire.
INSERT INTO findings (via, verdict_id, commit_id, commit_hash, confidence, is_cross_cut)
SELECT 'predicate', verdict_id, commit_id, hash, 'high', 0
FROM first_firings
CROSS JOIN commit_rows ON id = commit_id
ORDER BY verdict_id;
