-- version: 1
-- As due_changes, for verdicts. One row per verdict.
SELECT verdict_id FROM stale_verdicts
UNION ALL
SELECT event_id FROM if_nothing_is_stale() CROSS JOIN verdict_rows;
