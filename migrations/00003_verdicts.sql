-- Verdict ledgers. A ledger_id is the id of a source; an event_id also names the typed row.

-- +goose Up

-- Everything about a verdict that scoring looks at, bar its time and its fate. Verdicts share
-- few profiles, which lets a score count them in an index instead of judging each one.
CREATE TABLE verdict_profiles (
    id            INTEGER PRIMARY KEY,
    ledger_id     INTEGER NOT NULL,
    repo          TEXT NOT NULL,
    skill         TEXT NOT NULL,
    artifact_type TEXT,
    verdict       TEXT,
    confidence    REAL,
    is_backfilled INTEGER NOT NULL CHECK (is_backfilled IN (0, 1))
);
CREATE INDEX verdict_profiles_by_value
    ON verdict_profiles (ledger_id, repo, skill, artifact_type, verdict, confidence, is_backfilled);

-- The last row of each identity in each ledger.
CREATE TABLE verdict_rows (
    event_id         INTEGER PRIMARY KEY,
    profile_id       INTEGER NOT NULL,
    made_us          INTEGER,
    hash             BLOB NOT NULL,
    run_id           TEXT NOT NULL,
    commit_ref       TEXT,
    standing_line_id INTEGER,
    is_superseded    INTEGER NOT NULL DEFAULT 0 -- by a later copy in another ledger
);
CREATE INDEX verdict_rows_ordinary ON verdict_rows (profile_id, made_us)
    WHERE standing_line_id IS NULL AND is_superseded = 0;
CREATE INDEX verdict_rows_singular ON verdict_rows (standing_line_id, is_superseded)
    WHERE standing_line_id IS NOT NULL OR is_superseded = 1;
CREATE INDEX verdict_rows_by_commit ON verdict_rows (commit_ref) WHERE commit_ref IS NOT NULL;

-- A table rather than an index on verdict_rows, so that it can be loaded in key order.
CREATE TABLE verdict_keys (
    hash       BLOB NOT NULL,
    ledger_id  INTEGER NOT NULL,
    verdict_id INTEGER NOT NULL,
    PRIMARY KEY (hash, ledger_id)
) WITHOUT ROWID;

-- Rows of a replaced verdict stay behind; joining verdict_rows drops them.
CREATE TABLE verdict_paths (
    path_id    INTEGER NOT NULL,
    made_us    INTEGER NOT NULL,
    verdict_id INTEGER NOT NULL,
    PRIMARY KEY (path_id, made_us, verdict_id)
) WITHOUT ROWID;

CREATE TABLE predicate_rows (
    event_id      INTEGER PRIMARY KEY,
    text          TEXT NOT NULL,
    form          TEXT CHECK (form IN ('touching', 'artifact_hash', 'referencing')), -- null if unparseable
    verb          TEXT,
    argument      TEXT, -- the hex digits or the token
    globs         TEXT, -- a JSON array of SQLite GLOB patterns
    days          INTEGER,
    artifact_hash TEXT  -- the verdict's own
);

CREATE TABLE falsification_rows (
    event_id     INTEGER PRIMARY KEY,
    ledger_id    INTEGER NOT NULL,
    hash         BLOB NOT NULL,
    is_falsified INTEGER NOT NULL CHECK (is_falsified IN (0, 1)),
    is_cross_cut INTEGER NOT NULL CHECK (is_cross_cut IN (0, 1)),
    via          TEXT,
    signal_type  TEXT,
    commit_ref   TEXT,
    confidence   TEXT,
    reasoning    TEXT,
    gist         TEXT NOT NULL -- equal for two lines that say the same
);
CREATE INDEX falsification_rows_by_hash ON falsification_rows (ledger_id, hash);

CREATE TABLE manual_rows (
    event_id  INTEGER PRIMARY KEY,
    ledger_id INTEGER NOT NULL,
    hash      BLOB NOT NULL,
    log_line  TEXT NOT NULL, -- as it goes into the falsification log
    gist      TEXT NOT NULL
);
CREATE INDEX manual_rows_by_hash ON manual_rows (ledger_id, hash);

-- The unbroken period whose fixes a ledger has been reconciled against.
CREATE TABLE watches (
    ledger_id      INTEGER NOT NULL,
    repo_id        INTEGER NOT NULL,
    from_us        INTEGER NOT NULL,
    until_us       INTEGER NOT NULL,
    last_commit_id INTEGER NOT NULL, -- the newest rows that the last run saw
    last_event_id  INTEGER NOT NULL,
    PRIMARY KEY (ledger_id, repo_id)
) WITHOUT ROWID;
