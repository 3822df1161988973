-- version: 1
-- The clock, thresholds and filters that every other view reads. One row. A run with flags
-- shadows it with a TEMP table; these are the defaults.
SELECT
    CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) * 1000 AS now_us,
    30 AS grace_days,             -- a verdict is scored only once a fix has had this long to appear
    5 AS fewest_forecasts,
    0.25 AS miscalibrated_above,  -- the Brier score of always saying 50%
    0 AS dedup,
    0 AS require_falsifiability,
    'forecaster' AS group_by,
    'category' AS group_takes_by,
    'month' AS group_changes_by,
    0.1 AS bucket_size,
    'walkback' AS attribution,
    NULL AS only_sources,         -- each filter is a JSON array, or null for no filter
    NULL AS only_forecasters,
    NULL AS only_repos,
    NULL AS only_ledger_id,
    NULL AS since_us,
    NULL AS until_us;
