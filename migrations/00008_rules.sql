-- What was proposed and decided about lifecycle rules. The rules themselves live in rulebook files.

-- +goose Up
CREATE TABLE rule_proposals (
    event_id    INTEGER PRIMARY KEY,
    repo        TEXT NOT NULL, -- the work tree's path
    proposal_id TEXT NOT NULL,
    document    TEXT NOT NULL  -- the proposal as it was reported, in JSON
);

CREATE TABLE rule_round_rows (
    event_id      INTEGER PRIMARY KEY,
    repo          TEXT NOT NULL,
    proposal_id   TEXT NOT NULL,
    pass          INTEGER NOT NULL,
    round         INTEGER NOT NULL,
    approved_by   TEXT,             -- null if there was nothing to decide
    rules_written INTEGER NOT NULL,
    pool_before   INTEGER NOT NULL,
    pool_after    INTEGER NOT NULL,
    at_us         INTEGER NOT NULL
);

CREATE TABLE rule_acts (
    event_id    INTEGER PRIMARY KEY,
    repo        TEXT NOT NULL,
    proposal_id TEXT,
    role        TEXT NOT NULL CHECK (role IN ('nominator', 'judge', 'person', 'cleaner')),
    actor       TEXT NOT NULL,
    action      TEXT NOT NULL,
    glob        TEXT NOT NULL,
    lifetime    TEXT,
    why         TEXT,
    at_us       INTEGER NOT NULL
);
CREATE INDEX rule_acts_by_glob ON rule_acts (repo, glob);
