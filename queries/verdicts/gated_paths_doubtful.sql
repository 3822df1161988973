-- version: 1
-- How many paths of ledger :ledger_id the step gated_paths_check has warned of. One row.
SELECT count(*) AS paths FROM problems WHERE found_by = 'gated_paths_check' AND source_id = :ledger_id;
