-- version: 1
-- The landings that the stored conclusions are to be worked out for: while anything is stale just those, and otherwise
-- all. So the SELECT that refills a table is also its whole definition. One row per mainline commit.
SELECT repo_id, landing FROM stale_changes
UNION ALL
SELECT repo_id, landing FROM if_nothing_is_stale() CROSS JOIN commit_rows WHERE is_mainline;
