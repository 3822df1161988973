-- The event store. Columns named *_us hold microseconds since 1970, UTC.

-- +goose Up
CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE source_rows (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,
    path    TEXT NOT NULL,
    options TEXT NOT NULL DEFAULT '{}',
    read_us INTEGER, -- the last read that succeeded
    failure TEXT,    -- why the latest read did not
    UNIQUE (kind, path)
);

-- What calib learns itself is filed under this source.
INSERT INTO source_rows (id, kind, path) VALUES (0, 'calib', '');

CREATE TABLE files (
    id              INTEGER PRIMARY KEY,
    source_id       INTEGER NOT NULL,
    format          TEXT NOT NULL,
    path            TEXT NOT NULL, -- empty for events that exist only here
    is_log          INTEGER NOT NULL CHECK (is_log IN (0, 1)),
    context         TEXT NOT NULL DEFAULT '',
    cursor_offset   INTEGER NOT NULL DEFAULT 0,
    cursor_line     INTEGER NOT NULL DEFAULT 0,
    cursor_event_id INTEGER NOT NULL DEFAULT 0,
    fingerprint     TEXT NOT NULL DEFAULT '', -- of the text before the cursor, or of a whole document
    UNIQUE (source_id, format, path)
);

-- A read adds one unbroken range of events, so events need no index of their own.
CREATE TABLE reads (
    id                 INTEGER PRIMARY KEY,
    file_id            INTEGER NOT NULL,
    read_us            INTEGER NOT NULL,
    context            TEXT NOT NULL, -- whatever shaped this read, such as a table's columns
    first_event_id     INTEGER NOT NULL,
    last_event_id      INTEGER NOT NULL,
    last_held_event_id INTEGER NOT NULL -- the file no longer holds the events after this one
);
CREATE INDEX reads_by_file ON reads (file_id, last_held_event_id);

CREATE TABLE event_rows (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    read_id    INTEGER NOT NULL,
    line       INTEGER NOT NULL,
    raw        TEXT NOT NULL,
    attachment TEXT, -- what belongs to the line but was kept elsewhere, such as overflow paths
    fault      TEXT  -- why the line could not be read whole
);

CREATE TABLE problem_rows (
    event_id     INTEGER NOT NULL,
    is_set_aside INTEGER NOT NULL CHECK (is_set_aside IN (0, 1)),
    reason       TEXT NOT NULL
);
CREATE INDEX problem_rows_by_event ON problem_rows (event_id);

CREATE TABLE paths (
    id   INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE
);

CREATE TABLE query_sets (
    id       INTEGER PRIMARY KEY,
    versions TEXT NOT NULL UNIQUE -- a JSON object of query name to version
);

CREATE TABLE run_rows (
    id           INTEGER PRIMARY KEY,
    command      TEXT NOT NULL,
    as_of_us     INTEGER NOT NULL,
    query_set_id INTEGER NOT NULL
);
CREATE INDEX run_rows_by_command ON run_rows (command);

CREATE TABLE score_rows (
    run_id           INTEGER NOT NULL,
    source           TEXT NOT NULL,
    name             TEXT NOT NULL,
    n                INTEGER NOT NULL,
    brier            REAL NOT NULL,
    brier_low        REAL NOT NULL,
    brier_high       REAL NOT NULL,
    mean_probability REAL NOT NULL,
    hit_rate         REAL NOT NULL,
    presumed         INTEGER NOT NULL,
    unwatched        INTEGER NOT NULL,
    status           TEXT NOT NULL,
    PRIMARY KEY (run_id, source, name)
) WITHOUT ROWID;
