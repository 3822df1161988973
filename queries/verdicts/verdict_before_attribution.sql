-- version: 1
-- What a new manual line would take away from the verdict whose entry hash is :hash. One row.
SELECT
    verdict_profiles.verdict IS 'FAIL' AS is_fail,
    EXISTS (SELECT 1 FROM predicate_rows WHERE event_id = verdict_rows.event_id AND form IS NOT NULL) AS has_predicate,
    coalesce(last_line.is_falsified AND last_line.via = 'predicate', 0) AS is_refuted,
    -- Work that is not code is scored only while its manual line says bad_implementation.
    verdict_profiles.artifact_type IS NOT 'code' AND EXISTS (
        SELECT 1 FROM manual_lines
        WHERE hash = verdict_rows.hash AND log_line ->> 'signal_type' = 'bad_implementation' AND log_line ->> 'falsified'
    ) AS counts_as_bad_work
FROM verdict_keys
CROSS JOIN verdict_rows ON verdict_rows.event_id = verdict_keys.verdict_id
CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
LEFT JOIN falsification_rows AS last_line ON last_line.event_id = verdict_rows.standing_line_id
WHERE verdict_keys.hash = unhex(:hash) AND NOT verdict_rows.is_superseded;
