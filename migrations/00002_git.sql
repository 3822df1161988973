-- Git history. A repo_id is the id of a source.

-- +goose Up
CREATE TABLE repos (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL,
    ref          TEXT NOT NULL,
    shallow      TEXT NOT NULL, -- identifies a shallow clone's edge; empty for a whole history
    fix_pattern  TEXT,
    merges_only  INTEGER NOT NULL CHECK (merges_only IN (0, 1)),
    remote_names TEXT NOT NULL DEFAULT '[]' -- what its remotes call it, since a clone's folder may have any name
);

CREATE TABLE repo_names (
    repo_id INTEGER NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;

CREATE TABLE commit_rows (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    repo_id      INTEGER NOT NULL,
    hash         TEXT NOT NULL,
    parent_count INTEGER NOT NULL,
    is_edge      INTEGER NOT NULL CHECK (is_edge IN (0, 1)), -- its parents lie beyond a shallow clone
    is_mainline  INTEGER NOT NULL CHECK (is_mainline IN (0, 1)),
    -- The position on the mainline, from 1, of the commit that brought this one in. Null once unreachable.
    landing      INTEGER,
    authored_us  INTEGER NOT NULL,
    committed_us INTEGER NOT NULL,
    author_name  TEXT NOT NULL,
    author_email TEXT NOT NULL,
    subject      TEXT NOT NULL,
    message      TEXT NOT NULL,
    UNIQUE (hash, repo_id)
);
CREATE INDEX commit_rows_by_landing ON commit_rows (repo_id, landing, is_mainline);
CREATE INDEX commit_rows_edges ON commit_rows (repo_id) WHERE is_edge;

CREATE TABLE commit_parents (
    commit_id   INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    parent_hash TEXT NOT NULL,
    PRIMARY KEY (commit_id, position)
) WITHOUT ROWID;

-- Paths that differ from the first parent. A rename is a deletion and an addition here.
CREATE TABLE commit_paths (
    commit_id INTEGER NOT NULL,
    path_id   INTEGER NOT NULL,
    change    TEXT NOT NULL CHECK (change = 'added' OR change = 'modified' OR change = 'deleted'),
    PRIMARY KEY (commit_id, path_id)
) WITHOUT ROWID;

-- Finding renames reads file contents, so it is done once, and only for fixes and reverts.
CREATE TABLE commit_renames (
    commit_id INTEGER PRIMARY KEY,
    renames   INTEGER NOT NULL
);

-- Derived from messages: the commits that read as a fix or a revert.
CREATE TABLE commit_marks (
    commit_id INTEGER PRIMARY KEY,
    fix_kind  TEXT CHECK (fix_kind IN ('merge', 'squash', 'pattern')),
    is_revert INTEGER NOT NULL CHECK (is_revert IN (0, 1))
);

-- Derived from messages: the commits and people that a message names.
CREATE TABLE commit_trailers (
    commit_id INTEGER NOT NULL,
    kind      TEXT NOT NULL CHECK (kind IN ('reverts', 'fixes', 'co-author', 'reviewer')),
    value     TEXT NOT NULL, -- lower-case hex digits, or an e-mail address
    name      TEXT NOT NULL,
    PRIMARY KEY (kind, value, commit_id)
) WITHOUT ROWID;

-- Hex words in closed issues labelled "regression".
CREATE TABLE issue_mentions (
    repo_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    word    TEXT NOT NULL,
    PRIMARY KEY (repo_id, number, word)
) WITHOUT ROWID;
