-- Takes, the pages that are their evidence, and what models and people have said of them.

-- +goose Up
CREATE TABLE model_answers (
    event_id    INTEGER PRIMARY KEY,
    model       TEXT NOT NULL,
    prompt_hash TEXT NOT NULL,
    answer      TEXT NOT NULL
);
CREATE INDEX model_answers_by_prompt ON model_answers (prompt_hash);

-- Every record that counts, replaced or not. A date that cannot be read has no *_us.
CREATE TABLE take_rows (
    event_id                INTEGER PRIMARY KEY,
    page_slug               TEXT NOT NULL,
    row_num                 INTEGER NOT NULL CHECK (row_num >= 1),
    claim                   TEXT NOT NULL,
    holder                  TEXT NOT NULL,
    kind                    TEXT NOT NULL,
    weight                  REAL NOT NULL CHECK (weight BETWEEN 0 AND 1),
    since_date              TEXT,
    since_us                INTEGER,
    until_date              TEXT,
    due_date                TEXT,
    due_us                  INTEGER,
    source                  TEXT,
    active                  INTEGER NOT NULL,
    superseded_by           INTEGER,
    falsifiability          REAL,
    falsifiability_category TEXT,
    classified_by           TEXT,
    resolved_quality        TEXT,
    resolved_at             TEXT,
    resolved_value          REAL,
    resolved_unit           TEXT,
    resolved_source         TEXT,
    resolved_by             TEXT,
    outcome_date            TEXT,
    outcome_us              INTEGER
);
CREATE INDEX take_rows_by_identity ON take_rows (page_slug, row_num);

-- Pages whose takes have changed since current_takes was filled.
CREATE TABLE stale_slugs (page_slug TEXT PRIMARY KEY) WITHOUT ROWID;
-- +goose StatementBegin
CREATE TRIGGER take_added AFTER INSERT ON take_rows BEGIN
    INSERT INTO stale_slugs VALUES (NEW.page_slug) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER take_removed AFTER DELETE ON take_rows BEGIN
    INSERT INTO stale_slugs VALUES (OLD.page_slug) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- The record that stands for each identity, with what dedup and the gate make of it.
CREATE TABLE current_takes (
    page_slug      TEXT NOT NULL,
    row_num        INTEGER NOT NULL,
    take_id        INTEGER NOT NULL,
    duplicate_of   INTEGER, -- a row_num on the same page
    similarity     REAL,
    class_id       INTEGER DEFAULT 0, -- 0 until the gate has looked
    falsifiability REAL,
    category       TEXT,
    gate_failure   TEXT,
    PRIMARY KEY (page_slug, row_num)
) WITHOUT ROWID;
CREATE INDEX current_takes_passing ON current_takes (category, falsifiability, take_id, duplicate_of, gate_failure)
    WHERE gate_failure IS NULL;

CREATE TABLE take_classes (
    event_id       INTEGER PRIMARY KEY,
    claim          TEXT NOT NULL,
    falsifiability REAL NOT NULL CHECK (falsifiability BETWEEN 0 AND 1),
    category       TEXT NOT NULL,
    classified_by  TEXT NOT NULL
);
CREATE INDEX take_classes_by_claim ON take_classes (claim);

-- Resolutions and judgements name the claim too, so that another claim in the same row inherits neither.
CREATE TABLE take_resolutions (
    event_id         INTEGER PRIMARY KEY,
    page_slug        TEXT NOT NULL,
    row_num          INTEGER NOT NULL,
    claim            TEXT NOT NULL,
    is_forced        INTEGER NOT NULL,
    resolved_quality TEXT, -- null takes back the resolutions before it
    resolved_at      TEXT,
    resolved_value   REAL,
    resolved_unit    TEXT,
    resolved_source  TEXT,
    resolved_by      TEXT,
    outcome_date     TEXT,
    outcome_us       INTEGER
);
CREATE INDEX take_resolutions_by_take ON take_resolutions (page_slug, row_num);

CREATE TABLE judgement_rows (
    event_id       INTEGER PRIMARY KEY,
    page_slug      TEXT NOT NULL,
    row_num        INTEGER NOT NULL,
    claim          TEXT NOT NULL,
    judge          TEXT NOT NULL,
    prompt_version INTEGER NOT NULL,
    evidence_hash  TEXT NOT NULL,
    evidence       TEXT NOT NULL,
    is_unreadable  INTEGER NOT NULL,
    verdict        TEXT NOT NULL,
    confidence     REAL,
    reasoning      TEXT NOT NULL,
    outcome_date   TEXT,
    is_clamped     INTEGER NOT NULL -- the confidence that the judge gave lay outside 0..1
);
CREATE INDEX judgement_rows_by_take ON judgement_rows (page_slug, row_num);

CREATE TABLE page_rows (
    id             INTEGER PRIMARY KEY,
    source_id      INTEGER NOT NULL,
    slug           TEXT NOT NULL,
    prose_hash     TEXT NOT NULL, -- of its text without front matter and takes
    stated_us      INTEGER,
    committed_us   INTEGER,
    committed_blob TEXT NOT NULL DEFAULT '', -- the content for which committed_us was looked up
    modified_us    INTEGER NOT NULL,
    UNIQUE (slug, source_id)
);

CREATE TABLE page_chunks (
    id      INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL,
    title   TEXT NOT NULL,
    text    TEXT NOT NULL
);
CREATE INDEX page_chunks_by_page ON page_chunks (page_id);

CREATE VIRTUAL TABLE page_search USING fts5 (
    title, text, content = 'page_chunks', content_rowid = 'id', tokenize = 'porter unicode61 remove_diacritics 2'
);
-- +goose StatementBegin
CREATE TRIGGER page_removed AFTER DELETE ON page_rows BEGIN
    INSERT INTO page_search (page_search, rowid, title, text) SELECT 'delete', id, title, text FROM page_chunks WHERE page_id = OLD.id;
    DELETE FROM page_chunks WHERE page_id = OLD.id;
END;
-- +goose StatementEnd

-- The texts from which takes have been proposed.
CREATE TABLE page_readings (
    event_id   INTEGER PRIMARY KEY,
    slug       TEXT NOT NULL,
    prose_hash TEXT NOT NULL
);
CREATE INDEX page_readings_by_slug ON page_readings (slug);
