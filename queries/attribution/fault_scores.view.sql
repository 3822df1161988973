-- version: 1
-- One row per blame.
SELECT fix_id, culprit_id, 2 AS score
FROM fault_features;
