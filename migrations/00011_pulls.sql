-- Pull requests, and the summaries that review bots wrote in them and in commit messages.

-- +goose Up
-- The latest stored copy of each pull request.
CREATE TABLE pull_rows (
    id           INTEGER PRIMARY KEY, -- its event's id, so a later copy has a higher one
    event_id     INTEGER NOT NULL,
    url          TEXT NOT NULL COLLATE NOCASE UNIQUE,
    repo_slug    TEXT NOT NULL, -- owner/name from the URL, in lower case
    number       INTEGER NOT NULL,
    title        TEXT NOT NULL,
    author       TEXT,    -- null for a deleted user
    merged_us    INTEGER, -- null if it was not merged
    merge_hash   TEXT,
    head_hash    TEXT,
    commit_count INTEGER  -- null if unknown
);
CREATE INDEX pull_rows_by_merge ON pull_rows (merge_hash);
CREATE INDEX pull_rows_by_head ON pull_rows (head_hash);

-- A rebase changes a commit's hash, but not its subject or the time when it was authored.
CREATE TABLE pull_commits (
    pull_id     INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    hash        TEXT NOT NULL,
    subject     TEXT NOT NULL,
    authored_us INTEGER,
    PRIMARY KEY (pull_id, position)
) WITHOUT ROWID;

-- All that was said on a pull request, whether or not it counts as a review.
CREATE TABLE pull_remarks (
    pull_id   INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    kind      TEXT NOT NULL CHECK (kind IN ('description', 'review', 'comment')),
    login     TEXT,    -- null for a deleted user, and for a description, which anyone may have edited
    state     TEXT,    -- a review's, such as APPROVED
    said_us   INTEGER, -- null for a description, and for a review that was never submitted
    edited_us INTEGER, -- null if it was never edited, or if the copy does not say
    body      TEXT NOT NULL,
    PRIMARY KEY (pull_id, position)
);

-- Derived from remarks: the levels that bots stated in them.
CREATE TABLE pull_summaries (
    pull_id  INTEGER NOT NULL,
    position INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    level    TEXT NOT NULL,
    risk     INTEGER NOT NULL,
    PRIMARY KEY (pull_id, reviewer, position)
) WITHOUT ROWID;

-- Derived from commit messages: the levels that bots stated in them.
CREATE TABLE message_reviews (
    commit_id INTEGER NOT NULL,
    reviewer  TEXT NOT NULL,
    level     TEXT NOT NULL,
    risk      INTEGER NOT NULL,
    PRIMARY KEY (commit_id, reviewer)
) WITHOUT ROWID;

-- How far each table has been searched for summaries.
CREATE TABLE summary_searches (
    searched TEXT PRIMARY KEY CHECK (searched IN ('commit_rows', 'pull_rows')),
    last_id  INTEGER NOT NULL
) WITHOUT ROWID;

-- Each use of --review-pattern. A reviewer's latest stands.
CREATE TABLE review_pattern_rows (
    event_id INTEGER PRIMARY KEY,
    reviewer TEXT NOT NULL,
    login    TEXT NOT NULL,
    phrase   TEXT NOT NULL, -- empty if the pattern was removed
    levels   TEXT NOT NULL  -- a JSON array, safest first
);

-- How far `ingest --pulls` has come. A sweep asks for the most recently updated first, down to what is stored.
CREATE TABLE pull_fetches (
    repo_id         INTEGER PRIMARY KEY,
    remote          TEXT NOT NULL,    -- host/owner/name
    stored_until_us INTEGER NOT NULL, -- whatever was last updated before this is stored
    sweep_top_us    INTEGER NOT NULL, -- the latest update that an unfinished sweep has seen
    sweep_cursor    TEXT NOT NULL,    -- where it goes on; empty if none is unfinished
    failure         TEXT NOT NULL     -- why the latest fetch stopped; empty if it finished
);
