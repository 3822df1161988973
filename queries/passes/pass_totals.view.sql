-- version: 1
-- Gives the overall figures of `calib passes`, such as how many verdicts had no test result behind them. One row.
WITH observed AS (
    SELECT
        count(*) AS verdicts_observed,
        count(*) FILTER (WHERE has_snapshot) AS snapshotted_verdicts,
        count(*) FILTER (WHERE is_uncorroborated) AS uncorroborated_verdicts
    FROM stella_events
    WHERE type = 'verdict'
),

passed AS (
    SELECT
        sum(standing_alone) FILTER (WHERE name = 'unproven') AS unproven_passes_standing_alone,
        sum(settled_late) AS settled_by_late_evidence,
        sum(passes - reconciled) AS unreconciled_passes
    FROM pass_cohorts
    WHERE NOT is_grader
)

SELECT
    (SELECT count(DISTINCT session) FROM stella_rows) AS sessions,
    verdicts_observed, snapshotted_verdicts, uncorroborated_verdicts,
    1.0 * uncorroborated_verdicts / nullif(snapshotted_verdicts, 0) AS uncorroborated_rate,
    unproven_passes_standing_alone, settled_by_late_evidence, unreconciled_passes
FROM observed, passed;
