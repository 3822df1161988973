-- version: 2
-- needs: the table that the step records_tally makes while `calib score` runs
-- applies: coalesce(only_sources, only_forecasters, only_repos, only_categories, updates, since_us, until_us) IS NULL AND within_days = (SELECT within_days FROM main.settings)
-- A faster form of the view exclusion_counts, which reads the counts that records_tally made. One row per source and reason.
SELECT source, reason, sum(n) AS left_out
FROM record_tally
WHERE reason IS NOT NULL AND ledger_id = (SELECT coalesce(only_ledger_id, 0) FROM settings)
GROUP BY source, reason
ORDER BY source, left_out DESC, reason;
