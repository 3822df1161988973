-- Stella's logs.

-- +goose Up

-- Every verdict, commit and pull request event that was read, and a mark for each session.
CREATE TABLE stella_rows (
    event_id             INTEGER PRIMARY KEY,
    source_id            INTEGER NOT NULL,
    session              TEXT NOT NULL,
    execution            INTEGER, -- null in a file
    position             INTEGER NOT NULL,
    gist                 TEXT NOT NULL, -- equal for equal text
    type                 TEXT NOT NULL CHECK (type IN ('session', 'verdict', 'commit', 'pr')),
    passed               INTEGER,
    deterministic        INTEGER,
    has_snapshot         INTEGER NOT NULL,
    flip                 INTEGER,
    touched_tests_passed INTEGER,
    verify_done_flip     INTEGER,
    verifier_independent INTEGER,
    sha                  TEXT,
    url                  TEXT,
    pr_repo              TEXT,
    pr_number            INTEGER,
    final_ci             TEXT CHECK (final_ci IN ('passing', 'failing'))
);
CREATE INDEX stella_rows_by_identity ON stella_rows (session, execution, position);
CREATE INDEX stella_rows_by_gist ON stella_rows (session, gist);

-- The events that count, numbered in event order.
CREATE TABLE stella_order (
    ordinal     INTEGER PRIMARY KEY,
    event_id    INTEGER NOT NULL,
    session     TEXT NOT NULL,
    url         TEXT,
    final_ci    TEXT
);
CREATE INDEX stella_order_final_by_url ON stella_order (url) WHERE final_ci IS NOT NULL;
