-- version: 4
-- Whether each verdict was right, or why it is not scored. One row per verdict and ledger.
-- records_tally relies on time mattering here only at the grace period's and the watch's edges, unless evidence has tied the verdict.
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
        standing.is_falsified IS NULL AS is_unchallenged,
        shows_wrong(standing, profiles.verdict) AS is_wrong,
        due_us,
        CASE
            WHEN shows_wrong(standing, profiles.verdict) THEN NULL
            -- A fix that bears a FAIL out does not show that anything could have refuted it. A person's word does.
            WHEN standing.is_falsified IS NOT NULL AND (profiles.verdict = 'PASS' OR standing.signal_type IS NOT NULL) THEN NULL
            WHEN is_irrefutable THEN 'names nothing'
            WHEN due_us IS NOT NULL AND (blind_spot IS NULL OR NOT has_predicate) THEN blind_spot
            WHEN NOT has_predicate AND by_evidence(names_change) THEN iif(watched_periods.ledger_id IS NULL, 'not checked', 'not merged')
            WHEN NOT has_predicate AND profiles.verdict = 'FAIL' THEN 'FAIL under walkback'
            WHEN watched_periods.ledger_id IS NULL THEN 'not checked'
        END AS unwatched_because,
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
            WHEN coalesce(due_us > (SELECT now_us FROM settings), verdict_rows.made_us >= (SELECT scored_before_us FROM grace_period))
                THEN 'in grace period'
            -- What a person or a predicate has decided does not rest on the change.
            WHEN standing.is_falsified IS NOT NULL AND standing.via IS NOT 'evidence' THEN NULL
            WHEN verdict_rows.made_us > coalesce(standing.repaired_us, due_us) THEN 'hindsight'
            WHEN NOT is_settled THEN 'not settled'
        END AS reason
    FROM verdict_rows
    CROSS JOIN verdict_profiles AS profiles ON profiles.id = verdict_rows.profile_id
    LEFT JOIN verdict_rulings AS standing ON standing.verdict_id = verdict_rows.event_id
    LEFT JOIN watched_periods ON watched_periods.ledger_id = profiles.ledger_id AND watched_periods.repo = profiles.repo
        AND verdict_rows.made_us BETWEEN watched_periods.from_us AND watched_periods.last_made_us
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
    unwatched_because IS NOT NULL AS unwatched,
    reason,
    unwatched_because,
    due_us
FROM judged;
