-- version: 1
-- When a ledger has several lines with one run id and skill, the last one is the verdict. This trigger drops
-- the row of an earlier line when a later one takes its key. The earlier line stays among the events.
CREATE TEMP TRIGGER IF NOT EXISTS latest_verdict_wins AFTER UPDATE OF verdict_id ON verdict_keys
BEGIN
    DELETE FROM verdict_rows WHERE event_id = OLD.verdict_id;
    DELETE FROM predicate_rows WHERE event_id = OLD.verdict_id;
END;
