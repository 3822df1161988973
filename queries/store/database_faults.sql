-- version: 2
-- What `status --check` looks for. One row per fault; none in a sound database.
SELECT integrity_check AS fault FROM pragma_integrity_check WHERE integrity_check <> 'ok'

UNION ALL
SELECT count(*) || ' events lie outside any read'
FROM event_rows
LEFT JOIN file_reads ON file_reads.read_id = event_rows.read_id
WHERE NOT coalesce(event_rows.id BETWEEN file_reads.first_event_id AND file_reads.last_event_id, 0)
HAVING count(*) > 0

UNION ALL
SELECT count(*) || ' verdicts lack their event, their profile or their key; run `calib rebuild`'
FROM verdict_rows
LEFT JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
LEFT JOIN verdict_keys ON verdict_keys.hash = verdict_rows.hash AND verdict_keys.ledger_id = verdict_profiles.ledger_id
WHERE verdict_keys.verdict_id IS NOT verdict_rows.event_id
    OR NOT EXISTS (SELECT 1 FROM event_rows WHERE id = verdict_rows.event_id)
HAVING count(*) > 0

UNION ALL
SELECT count(*) || ' verdicts that were read are missing; run `calib rebuild`'
FROM verdict_keys
WHERE verdict_id NOT IN (SELECT event_id FROM verdict_rows)
HAVING count(*) > 0

UNION ALL
SELECT count(*) || ' ' || noun || ' lack their event; run `calib rebuild`'
FROM (
    SELECT 'takes' AS noun, event_id FROM take_rows
    UNION ALL
    SELECT 'Stella events', event_id FROM stella_rows
    UNION ALL
    SELECT 'imported forecasts', event_id FROM import_rows
) AS derived
WHERE NOT EXISTS (SELECT 1 FROM event_rows WHERE id = derived.event_id)
GROUP BY noun

UNION ALL
SELECT 'the mainline of ' || repos.name || ' has gaps; `calib forget` the repository and ingest it again'
FROM repos
JOIN commit_rows ON commit_rows.repo_id = repos.id AND commit_rows.is_mainline
GROUP BY repos.id
HAVING count(*) <> max(commit_rows.landing);
