-- What people correct by hand, gbrain's slugs, and the removal of private facts from stored text.

-- +goose Up
ALTER TABLE take_rows ADD COLUMN is_weight_exact INTEGER NOT NULL DEFAULT 0; -- not rounded to 0.05
ALTER TABLE page_rows ADD COLUMN is_dated_by_name INTEGER NOT NULL DEFAULT 0;

-- A row with neither value clears the claim's class. The rows are derived again from their events.
DROP TABLE take_classes;
CREATE TABLE take_classes (
    event_id       INTEGER PRIMARY KEY,
    claim          TEXT NOT NULL,
    falsifiability REAL CHECK (falsifiability BETWEEN 0 AND 1),
    category       TEXT,
    classified_by  TEXT,
    is_manual      INTEGER NOT NULL
);
CREATE INDEX take_classes_by_claim ON take_classes (claim);

CREATE TABLE take_removals (
    event_id INTEGER PRIMARY KEY,
    take_id  INTEGER NOT NULL -- the event that added the take
);

-- A page's path, where that is not its slug. It outlasts the page, as the takes and resolutions that use it do.
CREATE TABLE slug_aliases (
    alias TEXT PRIMARY KEY,
    slug  TEXT NOT NULL
) WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER take_moved AFTER UPDATE OF page_slug ON take_rows BEGIN
    INSERT INTO stale_slugs VALUES (OLD.page_slug), (NEW.page_slug) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER take_removal_added AFTER INSERT ON take_removals BEGIN
    INSERT INTO stale_slugs SELECT page_slug FROM take_rows WHERE event_id = NEW.take_id ON CONFLICT DO NOTHING;
END;
-- A resolution can change what the gate makes of a take, so the gate must look again.
CREATE TRIGGER take_resolved AFTER INSERT ON take_resolutions BEGIN
    UPDATE current_takes SET class_id = 0 WHERE page_slug = NEW.page_slug AND row_num = NEW.row_num;
END;
-- +goose StatementEnd

-- Pages used to be stored with their facts tables, cut into passages at any word. No passage shows for
-- certain whether it is private, so such a page loses all its text until the next ingest reads it again.
PRAGMA secure_delete = ON;

CREATE TEMP TABLE fact_signs AS SELECT value AS pattern FROM json_each('["%gbrain:facts%", "%| private |%", "%| forgotten:%"]');
CREATE TEMP TABLE fact_pages AS
SELECT id, slug FROM page_rows WHERE id IN (SELECT page_id FROM page_chunks JOIN fact_signs ON text LIKE pattern);

UPDATE judgement_rows SET evidence = 'Withheld, since it may have quoted private facts.'
WHERE EXISTS (SELECT 1 FROM fact_signs WHERE evidence LIKE pattern)
    OR EXISTS (SELECT 1 FROM fact_pages WHERE instr(evidence, '[' || slug || ', '));
UPDATE event_rows SET raw = json_set(raw, '$.evidence', judgement_rows.evidence)
FROM judgement_rows
WHERE event_rows.id = judgement_rows.event_id AND judgement_rows.evidence LIKE 'Withheld,%';

-- Emptying the table wipes its pages whole, with any stale copy of a row in them.
CREATE TEMP TABLE public_chunks AS SELECT * FROM page_chunks WHERE page_id NOT IN (SELECT id FROM fact_pages);
DELETE FROM page_chunks;
INSERT INTO page_chunks SELECT * FROM public_chunks;
INSERT INTO page_search (page_search) VALUES ('rebuild');

DROP TABLE public_chunks;
DROP TABLE fact_pages;
DROP TABLE fact_signs;
PRAGMA secure_delete = OFF;
