-- Titles, repairs, sizes and suspects, and what people and models said of culprits.

-- +goose Up
ALTER TABLE repos ADD COLUMN shape TEXT NOT NULL DEFAULT ''; -- identifies all that decides how a commit is read
ALTER TABLE repos ADD COLUMN not_fix_pattern TEXT;
ALTER TABLE repos ADD COLUMN web_url TEXT;
ALTER TABLE repos ADD COLUMN known_us INTEGER; -- until when nothing can be missing from the history
UPDATE repos SET known_us = (
    SELECT iif(remote_names = '[]', read_us, min(read_us, (SELECT max(committed_us) FROM commit_rows WHERE repo_id = repos.id)))
    FROM source_rows WHERE id = repos.id
);

ALTER TABLE commit_rows ADD COLUMN merged_by TEXT; -- the hash of the nearest merge that brought it in
-- The position of the parent that it continues: 2 for a merge that `git pull` made.
ALTER TABLE commit_rows ADD COLUMN base_position INTEGER NOT NULL DEFAULT 1;
UPDATE commit_rows SET merged_by = (
    SELECT hash FROM commit_rows AS merge WHERE merge.repo_id = commit_rows.repo_id AND merge.landing = commit_rows.landing AND merge.is_mainline
) WHERE NOT is_mainline;

-- The same table, open to more kinds of trailer.
CREATE TABLE commit_trailers_widened (
    commit_id INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    value     TEXT NOT NULL, -- in lower case: hex digits, an e-mail address or a tool's name
    name      TEXT NOT NULL,
    PRIMARY KEY (kind, value, commit_id)
) WITHOUT ROWID;
INSERT INTO commit_trailers_widened SELECT * FROM commit_trailers;
DROP TABLE commit_trailers;
-- Without this, renaming fails on the stored views that read the table just dropped.
PRAGMA legacy_alter_table = ON;
ALTER TABLE commit_trailers_widened RENAME TO commit_trailers;
PRAGMA legacy_alter_table = OFF;

-- Derived from messages: what is left when a forge's wording is taken off.
CREATE TABLE commit_titles (
    commit_id    INTEGER PRIMARY KEY,
    title        TEXT NOT NULL, -- empty for a merge that has none
    branch       TEXT,
    pull_request INTEGER
);
CREATE INDEX commit_titles_by_pull_request ON commit_titles (pull_request) WHERE pull_request IS NOT NULL;

-- Derived from messages: the commits that say that they mend or undo something.
CREATE TABLE repair_marks (
    commit_id     INTEGER PRIMARY KEY,
    recognised_by TEXT NOT NULL,
    why_no_fault  TEXT
);

-- Derived from messages: the ways in which a commit names an earlier one, with the commit meant if there is just one.
CREATE TABLE culprit_names (
    commit_id INTEGER NOT NULL,
    evidence  TEXT NOT NULL CHECK (evidence IN ('revert', 'trailer', 'message')),
    form      TEXT NOT NULL CHECK (form IN ('hash', 'pull request', 'title')),
    value     TEXT NOT NULL,
    matches   INTEGER NOT NULL DEFAULT 0,
    named_id  INTEGER,
    PRIMARY KEY (commit_id, evidence, form, value)
) WITHOUT ROWID;

-- Derived from those names.
CREATE TABLE reverts (
    revert_id     INTEGER NOT NULL,
    target_id     INTEGER NOT NULL,
    is_reapplying INTEGER NOT NULL CHECK (is_reapplying IN (0, 1)), -- its target is itself a revert
    PRIMARY KEY (revert_id, target_id)
) WITHOUT ROWID;

CREATE TABLE named_culprit_rows (
    fix_id     INTEGER NOT NULL,
    evidence   TEXT NOT NULL,
    culprit_id INTEGER,
    reason     TEXT
);
CREATE INDEX named_culprit_rows_by_fix ON named_culprit_rows (fix_id);

CREATE TABLE repair_claims (
    fix_id        INTEGER PRIMARY KEY,
    recognised_by TEXT NOT NULL,
    names_culprit INTEGER NOT NULL CHECK (names_culprit IN (0, 1))
);

CREATE TABLE path_kinds (
    path_id INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL
);

-- The agents that a team has added to the shipped ones.
CREATE TABLE repo_agents (
    repo_id INTEGER NOT NULL,
    agent   TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (repo_id, agent, pattern)
) WITHOUT ROWID;

-- Each commit's diff, read once. The digest is for tracing, and means nothing to SQL.
CREATE TABLE commit_diffs (
    commit_id    INTEGER PRIMARY KEY,
    basis        TEXT NOT NULL,
    size         INTEGER, -- lines added plus lines removed; null while a blob is missing
    missing_blob TEXT,
    digest       BLOB NOT NULL
);
CREATE INDEX commit_diffs_sizes ON commit_diffs (commit_id, size, basis, missing_blob);

ALTER TABLE traced_fixes ADD COLUMN changes_code INTEGER NOT NULL DEFAULT 1; -- 0 if only comments and white space changed
ALTER TABLE traced_fixes ADD COLUMN is_complete INTEGER NOT NULL DEFAULT 1;  -- 0 if it is to be tried again

-- The facts about each commit that a repair may mend. A column of names sums, over the identifiers that the
-- suspect brought in, one divided by how many earlier commits did so.
CREATE TABLE suspect_rows (
    fix_id         INTEGER NOT NULL,
    suspect_id     INTEGER NOT NULL,
    changed_lines  INTEGER NOT NULL, -- lines that it wrote and the repair changes
    adjacent_lines INTEGER NOT NULL, -- that it wrote, right beside lines that the repair adds
    function_lines INTEGER NOT NULL, -- that it wrote, near a change or in the same function
    header_lines   INTEGER NOT NULL, -- first lines of those functions
    replaced_lines INTEGER NOT NULL, -- earlier forms of the lines at a change
    cuts_beside    INTEGER NOT NULL, -- lines at a change next to which it removed some
    near_weight    REAL NOT NULL,    -- one divided by the distance, summed over the lines near a change that it wrote
    files_written  INTEGER NOT NULL,
    files_touched  INTEGER NOT NULL,
    recency        INTEGER,          -- how many later commits touched one of the repair's files that it touched
    removed_names  REAL NOT NULL,    -- that the repair removes
    added_names    REAL NOT NULL,    -- that the repair adds
    line_names     REAL NOT NULL,    -- on the lines that the repair removes or adds
    near_names     REAL NOT NULL,    -- on the lines around those
    message_names  REAL NOT NULL,    -- in the repair's message
    restored_names REAL NOT NULL,    -- that it removed and the repair puts back
    title_words    REAL NOT NULL,    -- rare words that both titles have
    restored_lines INTEGER NOT NULL,
    added_lines    INTEGER NOT NULL, -- of code, in the whole suspect
    removed_lines  INTEGER NOT NULL,
    moved_share    REAL NOT NULL,    -- of the names that it added, those that it also removed
    PRIMARY KEY (fix_id, suspect_id)
) WITHOUT ROWID;

-- The likeliest suspects of each repair.
CREATE TABLE suspect_ranks (
    fix_id      INTEGER NOT NULL,
    rank        INTEGER NOT NULL,
    suspect_id  INTEGER NOT NULL,
    evidence    TEXT NOT NULL CHECK (evidence IN ('blame', 'context')),
    probability REAL,
    PRIMARY KEY (fix_id, rank)
) WITHOUT ROWID;

-- Fixes that were traced before suspects had probabilities keep their culprits until the repository is next read.
WITH origins AS (
    SELECT
        fix_id, origin_id, min(distance) AS distance, min(min(distance)) OVER (PARTITION BY fix_id) AS nearest,
        total(iif(distance = 0, 1, 0.5 / distance)) AS weight
    FROM (SELECT fix_id, min(is_minor) AS is_minor FROM fix_lines GROUP BY fix_id) JOIN fix_lines USING (fix_id, is_minor)
    GROUP BY fix_id, origin_id
),
aged AS (
    SELECT origins.*, origin.committed_us, max(0, fix.committed_us - origin.committed_us) / 86400e6 AS days
    FROM origins JOIN commit_rows AS fix ON fix.id = fix_id LEFT JOIN commit_rows AS origin ON origin.id = origin_id
    WHERE distance = nearest
),
faded AS (SELECT *, weight / iif(distance > 0, sqrt(1 + coalesce(days, 0)), 1) AS strength FROM aged),
judged AS (SELECT *, days <= 30 OR 3 * strength >= 2 * max(strength) OVER (PARTITION BY fix_id) AS is_fit FROM faded),
ranked AS (SELECT *, row_number() OVER (PARTITION BY fix_id ORDER BY committed_us DESC, origin_id DESC) AS rank FROM judged WHERE is_fit)
INSERT INTO suspect_ranks (fix_id, rank, suspect_id, evidence)
SELECT fix_id, rank, origin_id, iif(distance = 0, 'blame', 'context') FROM ranked WHERE rank = 1 AND origin_id IS NOT NULL;
UPDATE traced_fixes SET failure = 'its lines go back beyond a shallow clone''s edge, or through a version that cannot be read'
WHERE failure IS NULL AND fix_id NOT IN (SELECT fix_id FROM suspect_ranks);

-- What a person said of a commit. These go by hash, so they hold in any clone.
CREATE TABLE correction_rows (
    event_id INTEGER PRIMARY KEY,
    fix      TEXT NOT NULL,
    word     TEXT NOT NULL CHECK (word IN ('culprit', 'not a fix', 'undo')),
    culprit  TEXT,
    why      TEXT,
    said_us  INTEGER NOT NULL
);
CREATE INDEX correction_rows_by_fix ON correction_rows (fix);

-- What a model said of a repair.
CREATE TABLE culprit_judgement_rows (
    event_id INTEGER PRIMARY KEY,
    fix      TEXT NOT NULL,
    word     TEXT NOT NULL CHECK (word IN ('culprit', 'not a fix', 'none')),
    culprit  TEXT,
    why      TEXT,
    model    TEXT NOT NULL
);
CREATE INDEX culprit_judgement_rows_by_fix ON culprit_judgement_rows (fix);

-- Whether the verdict names no file, commit or pull request and has no predicate. A rebuild fills it.
ALTER TABLE verdict_profiles ADD COLUMN is_irrefutable INTEGER NOT NULL DEFAULT 0;

ALTER TABLE score_rows ADD COLUMN attribution TEXT NOT NULL DEFAULT 'walkback';
