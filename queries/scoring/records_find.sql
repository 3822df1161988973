-- version: 1
-- Records that :id names, whole or as a prefix; a whole match hides the others. One row per record.
WITH matches AS (
    SELECT
        'verdicts' AS source,
        verdict_rows.event_id AS key,
        lower(hex(hash)) AS id,
        run_id || ':' || skill AS label,
        skill AS forecaster,
        ledger_id,
        :id IN (run_id, run_id || ':' || skill) OR upper(:id) = hex(hash) AS is_whole
    FROM verdict_rows
    CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
    WHERE NOT is_superseded AND (instr(hex(hash), upper(:id)) = 1 OR instr(run_id || ':' || skill, :id) = 1)

    UNION ALL
    SELECT 'takes', take_id, id, id, holder, NULL, id = :id FROM take_standings
    WHERE id = :id OR instr(id, :id) = 1 AND :id NOT GLOB '*#[0-9]*' -- row 1 is no prefix of row 12
)

SELECT source, key, id, label, forecaster, ledger_id
FROM matches
WHERE is_whole = (SELECT max(is_whole) FROM matches)
ORDER BY source, id
LIMIT 6;
