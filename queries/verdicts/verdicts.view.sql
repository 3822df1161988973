-- version: 4
-- public
-- Every verdict, with what became of it. The entry hash is the SHA-256 of "run_id:skill", and the latest line
-- with that hash is the verdict. One row per entry hash.
SELECT
    verdict_outcomes.id AS hash,
    verdict_rows.run_id,
    verdict_profiles.skill,
    verdict_profiles.repo,
    verdict_profiles.artifact_type,
    verdict_profiles.verdict,
    verdict_profiles.confidence,
    iso_time(verdict_rows.made_us) AS made_at,
    verdict_profiles.is_backfilled,
    (SELECT raw -> 'gated_files' FROM event_rows WHERE id = verdict_rows.event_id) AS gated_files,
    (SELECT text FROM predicate_rows WHERE event_id = verdict_rows.event_id) AS predicted_falsifier,
    NOT verdict_outcomes.outcome AS is_falsified,
    iif(verdict_outcomes.reason IS NULL, verdict_outcomes.outcome, NULL) AS outcome,
    verdict_outcomes.reason AS left_out_because,
    (SELECT path FROM source_rows WHERE id = verdict_profiles.ledger_id) AS ledger,
    verdict_rows.event_id,
    verdict_rows.pull_request
FROM verdict_rows
CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
CROSS JOIN verdict_outcomes ON verdict_outcomes.verdict_id = verdict_rows.event_id
WHERE NOT verdict_rows.is_superseded
keep_whole_once_filtered(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
