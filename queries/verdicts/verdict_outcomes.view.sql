-- version: 3
-- Whether each verdict was right, or why it is not scored. One row per verdict and ledger.
-- records_tally relies on time mattering here only at the grace period's and the watch's edges.
WITH judged AS (
    SELECT
        verdict_rows.event_id AS verdict_id,
        verdict_rows.hash,
        verdict_rows.made_us,
        verdict_rows.is_superseded,
        profiles.ledger_id,
        profiles.skill,
        profiles.artifact_type,
        profiles.repo,
        profiles.confidence,
        standing.verdict_id IS NULL AS is_unchallenged,
        coalesce(standing.is_falsified, 0) AS is_falsified,
        coalesce(verdict_rows.made_us BETWEEN watched_periods.from_us AND watched_periods.last_made_us, 0)
            AND NOT profiles.is_irrefutable AS is_watched,
        -- A later fix bears a FAIL out; only its own predicate can refute it.
        coalesce(standing.is_falsified AND (profiles.verdict = 'PASS' OR standing.via = 'predicate'), 0) AS is_wrong,
        CASE
            WHEN coalesce(profiles.verdict, '') NOT IN ('PASS', 'FAIL') THEN 'not PASS or FAIL'
            WHEN profiles.is_backfilled THEN 'backfilled'
            WHEN profiles.confidence IS NULL THEN 'no confidence'
            WHEN profiles.confidence NOT BETWEEN 0 AND 1 THEN 'confidence outside 0..1'
            WHEN profiles.confidence < (SELECT least_confidence FROM settings) THEN 'confidence under 0.5'
            WHEN verdict_rows.made_us IS NULL THEN 'no timestamp'
            WHEN standing.is_cross_cut THEN 'cross-cut'
            -- No fix can refute a design, so one counts only when a person says that it turned out badly.
            WHEN profiles.artifact_type IS NOT 'code' AND NOT coalesce(
                profiles.verdict = 'PASS' AND standing.is_falsified AND standing.signal_type = 'bad_implementation', 0)
                THEN 'not code'
            WHEN verdict_rows.made_us >= (SELECT scored_before_us FROM grace_period) THEN 'in grace period'
        END AS reason
    FROM verdict_rows
    CROSS JOIN verdict_profiles AS profiles ON profiles.id = verdict_rows.profile_id
    LEFT JOIN verdict_rulings AS standing ON standing.verdict_id = verdict_rows.event_id
    LEFT JOIN watched_periods ON watched_periods.ledger_id = profiles.ledger_id AND watched_periods.repo = profiles.repo
)

SELECT
    verdict_id,
    ledger_id,
    is_superseded,
    'verdicts' AS source,
    lower(hex(hash)) AS id,
    skill AS forecaster,
    artifact_type AS category,
    repo,
    made_us,
    confidence AS probability,
    NOT is_wrong AS outcome,
    is_unchallenged AS presumed,
    is_unchallenged AND NOT is_watched AS unwatched,
    reason,
    is_falsified
FROM judged;
