-- version: 1
-- Within a ledger, only the last row of an identity exists. Keys are upserted in file order, and
-- this trigger drops the typed row that each one displaces; its event stays.
CREATE TEMP TRIGGER IF NOT EXISTS latest_verdict_wins AFTER UPDATE OF verdict_id ON verdict_keys
BEGIN
    DELETE FROM verdict_rows WHERE event_id = OLD.verdict_id;
    DELETE FROM predicate_rows WHERE event_id = OLD.verdict_id;
END;
