-- version: 1
-- Marks the verdicts from event :first_event_id on as stale. With no repository there is nothing to tie them to, and the
-- first one to arrive marks them all.
INSERT OR IGNORE INTO stale_verdicts SELECT event_id FROM verdict_rows WHERE event_id >= :first_event_id AND EXISTS (SELECT 1 FROM repos);
