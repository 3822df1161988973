-- Stored conclusions, what marks them stale, and the clones of a repository.
-- Each conclusion is defined by the file NAME.table.sql in queries/, whose columns it has, in order.

-- +goose Up
DROP VIEW IF EXISTS change_agents;
DROP VIEW IF EXISTS change_authors;
DROP VIEW IF EXISTS escaped_faults;
DROP VIEW IF EXISTS fix_culprits;
DROP VIEW IF EXISTS pull_changes;
DROP VIEW IF EXISTS verdict_changes;

-- The changes and verdicts whose conclusions are out of date. A mark is written in the same transaction as its cause.
CREATE TABLE stale_changes (
    repo_id INTEGER NOT NULL,
    landing INTEGER NOT NULL,
    PRIMARY KEY (repo_id, landing)
) WITHOUT ROWID;

CREATE TABLE stale_verdicts (verdict_id INTEGER PRIMARY KEY);

-- +goose StatementBegin
CREATE TRIGGER verdict_removed AFTER DELETE ON verdict_rows BEGIN
    INSERT INTO stale_verdicts VALUES (OLD.event_id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER verdict_superseded AFTER UPDATE OF is_superseded ON verdict_rows BEGIN
    INSERT INTO stale_verdicts VALUES (OLD.event_id) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

CREATE TABLE change_agents (
    repo_id INTEGER NOT NULL,
    landing INTEGER NOT NULL,
    agent   TEXT NOT NULL,
    PRIMARY KEY (repo_id, landing, agent)
) WITHOUT ROWID;

CREATE TABLE change_authors (
    repo_id         INTEGER NOT NULL,
    landing         INTEGER NOT NULL,
    first_commit_id INTEGER NOT NULL,
    author          TEXT NOT NULL,
    PRIMARY KEY (repo_id, landing, first_commit_id)
) WITHOUT ROWID;

CREATE TABLE change_facts (
    change_id    INTEGER PRIMARY KEY,
    repo_id      INTEGER NOT NULL,
    landing      INTEGER NOT NULL,
    merged_us    INTEGER NOT NULL,
    size         INTEGER,
    year         TEXT,
    class        TEXT,
    hash         TEXT NOT NULL,
    pull_request INTEGER,
    title        TEXT NOT NULL,
    author       TEXT,
    agent        TEXT
);
CREATE UNIQUE INDEX change_facts_by_landing ON change_facts (repo_id, landing);

CREATE TABLE repair_rows (
    fix_id        INTEGER PRIMARY KEY,
    repo_id       INTEGER NOT NULL,
    landing       INTEGER NOT NULL,
    hash          TEXT NOT NULL,
    recognised_by TEXT NOT NULL
);
CREATE INDEX repair_rows_by_landing ON repair_rows (repo_id, landing);

CREATE TABLE fix_culprits (
    repo_id       INTEGER NOT NULL,
    landing       INTEGER NOT NULL,
    fix_id        INTEGER NOT NULL,
    culprit_id    INTEGER,
    evidence      TEXT NOT NULL,
    reason        TEXT,
    probability   REAL,
    recognised_by TEXT NOT NULL
);
CREATE INDEX fix_culprits_by_landing ON fix_culprits (repo_id, landing);

CREATE TABLE escaped_faults (
    repo_id        INTEGER NOT NULL,
    landing        INTEGER NOT NULL,
    fix_id         INTEGER NOT NULL,
    culprit_id     INTEGER NOT NULL,
    evidence       TEXT NOT NULL,
    probability    REAL,
    fixed_us       INTEGER NOT NULL,
    fix_change_id  INTEGER NOT NULL,
    repaired_us    INTEGER NOT NULL,
    change_id      INTEGER NOT NULL,
    change_landing INTEGER NOT NULL,
    landed_us      INTEGER NOT NULL,
    days_to_repair REAL NOT NULL
);
CREATE INDEX escaped_faults_by_landing ON escaped_faults (repo_id, landing);
CREATE INDEX escaped_faults_by_change ON escaped_faults (change_id, days_to_repair, fix_id, culprit_id);

CREATE TABLE pull_changes (
    repo_id        INTEGER NOT NULL,
    landing        INTEGER NOT NULL,
    pull_id        INTEGER NOT NULL,
    change_id      INTEGER NOT NULL,
    is_last        INTEGER NOT NULL,
    last_change_id INTEGER NOT NULL,
    PRIMARY KEY (pull_id, change_id)
) WITHOUT ROWID;
CREATE INDEX pull_changes_by_landing ON pull_changes (repo_id, landing);
CREATE INDEX pull_changes_rebased ON pull_changes (change_id) WHERE NOT is_last;

CREATE TABLE stated_reviews (
    repo_id   INTEGER NOT NULL,
    landing   INTEGER NOT NULL,
    speaker   TEXT NOT NULL,
    change_id INTEGER NOT NULL,
    pull_id   INTEGER,
    reviewer  TEXT NOT NULL,
    level     TEXT NOT NULL,
    risk      INTEGER NOT NULL,
    origin    TEXT NOT NULL,
    PRIMARY KEY (repo_id, landing, speaker)
) WITHOUT ROWID;

CREATE TABLE verdict_changes (
    repo_id      INTEGER NOT NULL,
    landing      INTEGER NOT NULL,
    skill        TEXT NOT NULL,
    said_us      INTEGER NOT NULL,
    verdict_id   INTEGER NOT NULL,
    change_id    INTEGER NOT NULL,
    pull_id      INTEGER,
    tied_by      TEXT NOT NULL,
    ledger_id    INTEGER NOT NULL,
    verdict      TEXT NOT NULL,
    confidence   REAL,
    risk         REAL,
    is_review    INTEGER NOT NULL,
    is_blamable  INTEGER NOT NULL,
    PRIMARY KEY (repo_id, landing, skill, said_us, verdict_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX verdict_changes_by_verdict ON verdict_changes (verdict_id);

-- The first commit that did what a verdict's predicate foretold, whether or not a reconciliation has logged it.
CREATE TABLE predicate_firings (
    verdict_id INTEGER PRIMARY KEY,
    commit_id  INTEGER NOT NULL
);

CREATE INDEX commit_rows_by_time ON commit_rows (repo_id, committed_us);
CREATE INDEX commit_rows_by_merge ON commit_rows (merged_by) WHERE merged_by IS NOT NULL;
CREATE INDEX commit_trailers_by_commit ON commit_trailers (commit_id);
CREATE INDEX verdict_rows_by_pull_request ON verdict_rows (pull_request) WHERE pull_request IS NOT NULL;
CREATE INDEX pull_rows_by_number ON pull_rows (number);

-- A commit that the mainline no longer reaches leaves commit_rows. This much is kept, to know its rebased copy by.
CREATE TABLE lost_commits (
    hash    TEXT NOT NULL,
    repo_id INTEGER NOT NULL,
    fix_key TEXT NOT NULL,
    PRIMARY KEY (hash, repo_id)
) WITHOUT ROWID;

-- Every place where a repository was found, oldest first.
CREATE TABLE repo_clones (
    id      INTEGER PRIMARY KEY,
    repo_id INTEGER NOT NULL,
    path    TEXT NOT NULL UNIQUE
);
INSERT INTO repo_clones (repo_id, path) SELECT id, path FROM source_rows WHERE kind = 'repo' ORDER BY id;

ALTER TABLE repos ADD COLUMN cloned_from TEXT; -- the default remote, if that is a directory on this machine
ALTER TABLE repos ADD COLUMN web_urls TEXT NOT NULL DEFAULT ''; -- the pages of all its remotes
ALTER TABLE repos ADD COLUMN fetched_us INTEGER NOT NULL DEFAULT 0; -- the latest fetch that calib has seen
