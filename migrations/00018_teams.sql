-- Pull requests inside merges, more marks of agents and bots, the team's file, and shared corrections.
-- The tables that are made anew are derived, and calib fills them again.

-- +goose Up
ALTER TABLE commit_rows ADD COLUMN committer_email TEXT NOT NULL DEFAULT '';
ALTER TABLE commit_titles ADD COLUMN is_batched INTEGER NOT NULL DEFAULT 0; -- it ends a branch that a queue merged with others

-- A merge behind another was sized only in part.
UPDATE commit_diffs SET size = NULL WHERE commit_id IN (SELECT id FROM commit_rows WHERE parent_count > 1 AND NOT is_mainline);

-- One address can sign under several names, each of which may be a model's.
DROP TABLE commit_trailers;
CREATE TABLE commit_trailers (
    commit_id INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    value     TEXT NOT NULL, -- in lower case: hex digits, a number, an e-mail address or a name
    name      TEXT NOT NULL,
    PRIMARY KEY (kind, value, commit_id, name)
) WITHOUT ROWID;
CREATE INDEX commit_trailers_by_commit ON commit_trailers (commit_id);

DROP TABLE path_kinds;
CREATE TABLE path_kinds (
    path_id INTEGER NOT NULL,
    repo_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    PRIMARY KEY (path_id, repo_id)
) WITHOUT ROWID;

ALTER TABLE suspect_rows ADD COLUMN is_on_branch INTEGER NOT NULL DEFAULT 0; -- it landed with the repair, as one change
UPDATE suspect_rows SET is_on_branch = (SELECT landing FROM commit_rows WHERE id = fix_id) IS (SELECT landing FROM commit_rows WHERE id = suspect_id);

-- Derived from messages: the commits behind a merge that landed a pull request, and those on the branches of a batch.
CREATE TABLE inner_pulls (
    commit_id INTEGER PRIMARY KEY,
    change_id INTEGER NOT NULL,
    merged_us INTEGER NOT NULL
);

CREATE TABLE change_commits (
    repo_id    INTEGER NOT NULL,
    landing    INTEGER NOT NULL,
    change_id  INTEGER NOT NULL,
    commit_id  INTEGER PRIMARY KEY,
    merged_us  INTEGER NOT NULL,
    is_inner   INTEGER NOT NULL,
    is_outer   INTEGER NOT NULL,
    is_content INTEGER NOT NULL
);
CREATE INDEX change_commits_by_change ON change_commits (repo_id, landing, change_id);
CREATE INDEX change_commits_by_time ON change_commits (repo_id, merged_us) WHERE is_content;
CREATE INDEX change_commits_inner ON change_commits (repo_id, commit_id) WHERE is_inner AND commit_id = change_id;

DROP TABLE change_agents;
CREATE TABLE change_agents (
    repo_id   INTEGER NOT NULL,
    landing   INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    agent     TEXT NOT NULL,
    model     TEXT
);
CREATE INDEX change_agents_by_change ON change_agents (repo_id, landing, change_id, agent, model);

DROP TABLE change_authors;
CREATE TABLE change_authors (
    repo_id         INTEGER NOT NULL,
    landing         INTEGER NOT NULL,
    change_id       INTEGER NOT NULL,
    first_commit_id INTEGER NOT NULL,
    author          TEXT NOT NULL,
    is_bot          INTEGER NOT NULL,
    PRIMARY KEY (repo_id, landing, change_id, first_commit_id)
) WITHOUT ROWID;

DROP INDEX change_facts_by_landing;
CREATE INDEX change_facts_by_landing ON change_facts (repo_id, landing);
ALTER TABLE change_facts ADD COLUMN model TEXT;
ALTER TABLE change_facts ADD COLUMN is_by_bot INTEGER NOT NULL DEFAULT 0;

DROP TABLE pull_changes;
CREATE TABLE pull_changes (
    repo_id        INTEGER NOT NULL,
    landing        INTEGER NOT NULL,
    pull_id        INTEGER NOT NULL,
    change_id      INTEGER NOT NULL,
    is_last        INTEGER NOT NULL,
    last_change_id INTEGER NOT NULL,
    landed_us      INTEGER NOT NULL,
    PRIMARY KEY (pull_id, change_id)
) WITHOUT ROWID;
CREATE INDEX pull_changes_by_landing ON pull_changes (repo_id, landing);
CREATE INDEX pull_changes_by_change ON pull_changes (change_id);
CREATE INDEX pull_changes_rebased ON pull_changes (change_id) WHERE NOT is_last;

DROP TABLE stated_reviews;
CREATE TABLE stated_reviews (
    repo_id   INTEGER NOT NULL,
    landing   INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    speaker   TEXT NOT NULL,
    pull_id   INTEGER,
    reviewer  TEXT NOT NULL,
    level     TEXT NOT NULL,
    risk      INTEGER NOT NULL,
    origin    TEXT NOT NULL,
    is_stale  INTEGER,
    PRIMARY KEY (repo_id, landing, change_id, speaker)
) WITHOUT ROWID;

-- What git-ai's notes and Entire's checkpoints say. One that names no agent has a row with an empty tool.
CREATE TABLE agent_notes (
    repo_id INTEGER NOT NULL,
    about   TEXT NOT NULL, -- a commit's hash, or a checkpoint's id
    blob    TEXT NOT NULL,
    tool    TEXT NOT NULL,
    model   TEXT NOT NULL,
    PRIMARY KEY (repo_id, about, blob, tool, model)
) WITHOUT ROWID;
ALTER TABLE repos ADD COLUMN notes_read TEXT NOT NULL DEFAULT ''; -- identifies the refs that those were read from

ALTER TABLE repo_agents ADD COLUMN field TEXT NOT NULL DEFAULT 'address' CHECK (field IN ('address', 'message'));
UPDATE repo_agents SET pattern = replace(pattern, '[[]', '[');

ALTER TABLE repos ADD COLUMN ref_doubt TEXT NOT NULL DEFAULT ''; -- why the mainline may be the wrong branch

ALTER TABLE pull_rows ADD COLUMN closed_us INTEGER;
ALTER TABLE pull_remarks ADD COLUMN reviewed_hash TEXT; -- the commit that GitHub has a review on

-- In these two, `scope` is as in review_bots, and `level` is null where a bot spoke and no level could be read.
DROP TABLE pull_summaries;
CREATE TABLE pull_summaries (
    pull_id       INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    reviewer      TEXT NOT NULL,
    scope         INTEGER NOT NULL,
    level         TEXT,
    risk          INTEGER,
    reviewed_hash TEXT, -- the commit that the bot names, or the start of its hash
    PRIMARY KEY (pull_id, reviewer, position, scope)
) WITHOUT ROWID;

DROP TABLE message_reviews;
CREATE TABLE message_reviews (
    commit_id     INTEGER NOT NULL,
    reviewer      TEXT NOT NULL,
    level         TEXT,
    risk          INTEGER,
    reviewed_hash TEXT,
    PRIMARY KEY (commit_id, reviewer)
) WITHOUT ROWID;

-- The pull requests that GitHub could not answer for. Each fetch asks for them again.
CREATE TABLE skipped_pulls (
    repo_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    reason  TEXT NOT NULL,
    PRIMARY KEY (repo_id, number)
) WITHOUT ROWID;

-- Closed pull requests were not fetched, so the next fetch goes through them all.
UPDATE pull_fetches SET (stored_until_us, sweep_top_us, sweep_cursor) = (0, 0, '');

-- What .calib.json on the mainline says.
CREATE TABLE team_settings (
    repo_id INTEGER NOT NULL,
    key     TEXT NOT NULL,
    name    TEXT NOT NULL, -- of an agent, a bot or a kind of file
    field   TEXT NOT NULL, -- of an agent
    value   TEXT NOT NULL,
    problem TEXT NOT NULL, -- why it does not apply; empty if it does
    PRIMARY KEY (repo_id, key, name, field, value)
) WITHOUT ROWID;

-- Its review patterns, in the form of review_pattern_rows.
CREATE TABLE team_review_patterns (
    repo_id  INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    login    TEXT NOT NULL,
    phrase   TEXT NOT NULL,
    levels   TEXT NOT NULL,
    problem  TEXT NOT NULL,
    PRIMARY KEY (repo_id, reviewer)
) WITHOUT ROWID;

-- The warnings that held at the last ingest, which a quiet one does not repeat.
CREATE TABLE given_warnings (warning TEXT PRIMARY KEY) WITHOUT ROWID;

-- A rebase keeps a commit's subject and the time when it was written, so a correction is found again by those. They are null in older rows.
ALTER TABLE correction_rows ADD COLUMN fix_authored_us INTEGER;
ALTER TABLE correction_rows ADD COLUMN fix_subject TEXT;
ALTER TABLE correction_rows ADD COLUMN culprit_authored_us INTEGER;
ALTER TABLE correction_rows ADD COLUMN culprit_subject TEXT;

-- The rows of files of corrections.
CREATE TABLE shared_correction_rows (
    event_id            INTEGER PRIMARY KEY,
    source_id           INTEGER NOT NULL,
    fix                 TEXT NOT NULL,
    word                TEXT NOT NULL CHECK (word IN ('culprit', 'not a fix', 'undo')),
    culprit             TEXT,
    why                 TEXT,
    said_us             INTEGER NOT NULL,
    fix_authored_us     INTEGER,
    fix_subject         TEXT,
    culprit_authored_us INTEGER,
    culprit_subject     TEXT
);

CREATE TABLE commit_corrections (
    repo_id    INTEGER NOT NULL,
    landing    INTEGER NOT NULL,
    fix_id     INTEGER PRIMARY KEY,
    word       TEXT NOT NULL,
    culprit_id INTEGER,
    why        TEXT
);
