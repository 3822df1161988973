-- version: 2
-- The clock, thresholds and filters that every other view reads. One row. A run with flags
-- shadows it with a TEMP table; these are the defaults.
SELECT
    CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) * 1000 AS now_us,
    30 AS grace_days,             -- a verdict is scored only once a fix has had this long to appear
    5 AS fewest_forecasts,        -- with fewer, a score says nothing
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
    NULL AS until_us,

    -- Walkback. These are Crucible's figures, so that both programs write the same log.
    30 AS catch_up_days,          -- every run looks at least this far back for fixes
    90 AS cross_cut_days,         -- a fix is cross-cut if it is among the broadest of this period
    90 AS cross_cut_percentile,
    30 AS cross_cut_fewest_fixes, -- with fewer fixes than this, a percentile is noise,
    20 AS cross_cut_files,        -- and the threshold is this many files
    5 AS sure_blame_files,        -- a fix to more files blames with low confidence
    14 AS sure_blame_days,        -- a later fix blames with medium confidence,
    30 AS likely_blame_days,      -- and one later than this with low
    0.5 AS least_confidence,      -- a verdict that is less sure than this should have been its opposite

    -- Forecast files.
    NULL AS only_categories,
    NULL AS against,              -- the forecaster that the others are compared with
    NULL AS updates,              -- which of several forecasts on one question counts

    -- Takes.

    -- Lifecycle rules.
    3 AS most_rounds,             -- of calibration; more would only fit the rules to the sample

    -- Changes and their culprits.
    -- How long before a change a verdict on its files may have been about it.
    7 AS review_days;
