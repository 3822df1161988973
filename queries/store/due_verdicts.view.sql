-- version: 1
-- As due_changes, for verdicts. One row per verdict.
SELECT verdict_id FROM stale_verdicts
UNION ALL
SELECT event_id FROM verdict_rows WHERE NOT anything_is_stale();
