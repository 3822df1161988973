-- More ways to tell a repair or a revert, and the probability of each blame.
-- The tables that are made anew are derived, and calib fills them again.

-- +goose Up
ALTER TABLE commit_titles ADD COLUMN type TEXT; -- as in Conventional Commits, in lower case
ALTER TABLE commit_titles ADD COLUMN has_ticket INTEGER NOT NULL DEFAULT 0; -- one stood before the title
ALTER TABLE repair_marks ADD COLUMN undone TEXT; -- what the title says is undone; null if it says no such thing

DROP TABLE culprit_names;
CREATE TABLE culprit_names (
    commit_id INTEGER NOT NULL,
    evidence  TEXT NOT NULL CHECK (evidence IN ('revert', 'trailer', 'message')),
    form      TEXT NOT NULL CHECK (form IN ('hash', 'pull request', 'revision', 'title')),
    value     TEXT NOT NULL,
    matches   INTEGER NOT NULL DEFAULT 0,
    named_id  INTEGER,
    PRIMARY KEY (commit_id, evidence, form, value)
) WITHOUT ROWID;

-- These are null until the repair is traced again.
ALTER TABLE traced_fixes ADD COLUMN added_names INTEGER;    -- that the repair adds more often than it removes
ALTER TABLE traced_fixes ADD COLUMN branch_commits INTEGER; -- that came before it on its own branch
-- The names that it adds or removes as those commits had done, each weighed by its rarity on the mainline.
ALTER TABLE traced_fixes ADD COLUMN branch_names REAL;

DROP TABLE escaped_faults;
DROP TABLE fix_culprits;

CREATE TABLE fix_culprits (
    repo_id       INTEGER NOT NULL,
    landing       INTEGER NOT NULL,
    fix_id        INTEGER NOT NULL,
    culprit_id    INTEGER,
    evidence      TEXT NOT NULL,
    reason        TEXT,
    recognised_by TEXT NOT NULL
);
CREATE INDEX fix_culprits_by_landing ON fix_culprits (repo_id, landing);

CREATE TABLE blame_facts (
    repo_id            INTEGER NOT NULL,
    landing            INTEGER NOT NULL,
    fix_id             INTEGER NOT NULL,
    culprit_id         INTEGER NOT NULL,
    evidence           TEXT NOT NULL,
    choice             REAL,
    own_branch_choice  REAL NOT NULL,
    share_of_lines     REAL,
    share_of_code      REAL NOT NULL,
    share_on_screen    REAL NOT NULL,
    header_lines       INTEGER,
    recency            INTEGER,
    changes_since      INTEGER NOT NULL,
    touches_code       INTEGER NOT NULL,
    restored_names     REAL,
    added_names        INTEGER,
    branch_commits     INTEGER,
    has_type           INTEGER NOT NULL,
    title_bytes        INTEGER NOT NULL,
    opens_with_fix     INTEGER NOT NULL,
    says_polish        INTEGER NOT NULL,
    says_looks         INTEGER NOT NULL,
    says_logging       INTEGER NOT NULL,
    says_tests         INTEGER NOT NULL,
    says_more          INTEGER NOT NULL,
    says_plan          INTEGER NOT NULL,
    says_breakage      INTEGER NOT NULL,
    PRIMARY KEY (fix_id, culprit_id)
) WITHOUT ROWID;
CREATE INDEX blame_facts_by_landing ON blame_facts (repo_id, landing);

CREATE TABLE blame_clearings (
    repo_id    INTEGER NOT NULL,
    landing    INTEGER NOT NULL,
    fix_id     INTEGER NOT NULL,
    culprit_id INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    PRIMARY KEY (repo_id, landing, fix_id, culprit_id)
) WITHOUT ROWID;

CREATE TABLE blames (
    repo_id        INTEGER NOT NULL,
    landing        INTEGER NOT NULL,
    fix_id         INTEGER NOT NULL,
    culprit_id     INTEGER,
    evidence       TEXT NOT NULL,
    reason         TEXT,
    recognised_by  TEXT NOT NULL,
    probability    REAL,
    status         TEXT NOT NULL CHECK (status IN ('counted', 'doubtful', 'cleared', 'unknown')),
    fixed_us       INTEGER NOT NULL,
    fix_change_id  INTEGER NOT NULL,
    repaired_us    INTEGER NOT NULL,
    change_id      INTEGER,
    change_landing INTEGER,
    landed_us      INTEGER,
    days_to_repair REAL
);
CREATE INDEX blames_by_landing ON blames (repo_id, landing);
CREATE INDEX blames_by_change ON blames (change_id, status, days_to_repair, fix_id, culprit_id);
