-- version: 7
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
    'auto' AS attribution,        -- the rule of blame: auto, evidence or walkback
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

    -- Takes. The first two shape a stored table, so a change to either needs a new version of the "dedup" derivation.
    0.8 AS duplicate_above,       -- trigram similarity; below it, two claims about one company often differ in substance
    0.7 AS least_falsifiability,  -- a definite event with no date; a mere direction, at 0.5, cannot be graded
    0.7 AS ripe_weight,           -- grading costs a call or a person's time, which a mere opinion must be sure enough to earn
    6 AS ripe_months,             -- later pages need time to tell
    5 AS evidence_passages,       -- few enough for a person to read
    0.95 AS sure_verdict,         -- a judge that is less sure needs a person to accept its verdict
    3 AS fewest_timed_takes,      -- with fewer, one odd date moves the median
    5 AS fewest_profiled_takes,   -- this and the next three are gbrain's, so that both programs warn alike
    100 AS fewest_steady_takes,
    0.2 AS most_partial_rate,     -- more suggests loosely worded claims
    0.3 AS most_unresolvable_rate, -- more means that the evidence is thin

    -- Lifecycle rules.
    3 AS most_rounds,             -- of calibration; more would only fit the rules to the sample
    2 AS fewest_rules_per_round,  -- a round that writes fewer earns no further one,
    10 AS least_pool_percent,     -- and nor does one that covers less than this of the files with no rule
    80 AS least_recall_percent,   -- of the files known to be stale, the rules must cover this much to pass

    -- Changes and their culprits.
    30 AS within_days,                 -- how long every change is given to fail
    0.3 AS least_culprit_probability,  -- a suspect that is less likely than this is not named
    0.5 AS doubtful_probability,       -- a change fails only if that is likelier than not
    0.7 AS sure_culprit_probability,   -- a blame is worded as probable from here on, and as possible below
    0.05 AS fewest_repairs_per_change, -- teams mend more than that, so calib is missing their repairs,
    30 AS fewest_telling_changes,      -- unless the history has fewer changes than this
    NULL AS group_changes_also_by,
    1 AS directory_depth,
    10 AS fewest_outcomes,             -- with fewer changes that failed, or that held, an AUC is noise
    0.05 AS risk_step,                 -- a ledger's confidences are grouped into levels this wide
    -- A verdict that names only files is about a change to them that lands this soon after it, or else just before it.
    1 AS late_review_days,
    7 AS review_days,

    -- `score --attribution evidence`, where no reconciliation applies them.
    NULL AS lookback_days,
    0 AS no_predicates,

    -- In place of ripe_weight, for a bet or a probability that was stated.
    0 AS ripe_stated_weight,

    -- A change with this much of a release's lines takes the blame when the release is reverted.
    0.8 AS bulk_share,

    -- A history has fallen silent if it had commits on this many days of its last year, and has now had none for this many
    -- times its longest pause in that year, and for at least this many days.
    30 AS busy_days,
    3 AS silence_factor,
    60 AS least_silent_days,

    -- `changes --split`: when, and how far the share of one way of merging must move to be worth a word.
    NULL AS split_us,
    0.25 AS least_merging_shift,

    NULL AS repaired_since_us,
    0.9 AS very_sure_probability,      -- a blame is worded as very likely from here on
    90 AS recent_days,                 -- the report sets this many days beside the same days of the year before

    -- A history is blind to its failures if it has fewer repairs per change than this, or more of them unread than this.
    0.01 AS least_repairs_per_change,
    0.1 AS most_unread_share,

    -- `check`, and the level that `reviews` chooses.
    NULL AS only_repo_id,              -- two repositories may share a name
    NULL AS max_failure,
    365 AS record_days,                -- a class is judged by this many days of settled changes
    1000 AS most_removed_lines,        -- of code; so few changes remove more that the record says nothing of them
    -- A JSON object, of the level that each of some reviewers must have given.
    NULL AS only_levels;
