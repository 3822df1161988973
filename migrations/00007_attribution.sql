-- Line evidence for fixes, and who is who.

-- +goose Up

-- The fixes whose lines have been traced.
CREATE TABLE traced_fixes (
    fix_id  INTEGER PRIMARY KEY,
    basis   TEXT NOT NULL, -- identifies all else that the result depends on, such as a shallow clone's edge
    failure TEXT           -- why there are no lines
);

-- The lines that a fix removes or changes, and those around its changes, as they were before it.
CREATE TABLE fix_lines (
    fix_id         INTEGER NOT NULL,
    path_id        INTEGER NOT NULL,
    line           INTEGER NOT NULL,
    distance       INTEGER NOT NULL, -- 0 for a removed line; else how many lines of code from a change
    is_minor       INTEGER NOT NULL CHECK (is_minor IN (0, 1)), -- in a test, lock or generated file
    origin_id      INTEGER,          -- the commit that last touched it; null if that cannot be told
    origin_path_id INTEGER NOT NULL,
    text           TEXT NOT NULL,
    PRIMARY KEY (fix_id, path_id, line)
) WITHOUT ROWID;

-- The mainline's .mailmap. An empty name matches any.
CREATE TABLE mailmap (
    repo_id     INTEGER NOT NULL,
    email       TEXT NOT NULL COLLATE NOCASE,
    name        TEXT NOT NULL COLLATE NOCASE,
    proper_name TEXT NOT NULL,
    PRIMARY KEY (repo_id, email, name)
) WITHOUT ROWID;
