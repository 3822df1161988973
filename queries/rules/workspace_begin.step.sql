-- version: 3
-- Makes the empty TEMP tables into which a `calib rules` command loads the repository's files and its rulebooks.
-- The other queries of this folder read them. They are gone when the command ends.
CREATE TEMP TABLE IF NOT EXISTS tree_files (
    path         TEXT PRIMARY KEY,
    is_tracked   INTEGER NOT NULL,
    is_protected INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TEMP TABLE IF NOT EXISTS book_rules (
    id           INTEGER PRIMARY KEY,
    layer        TEXT NOT NULL,
    glob         TEXT NOT NULL,
    lifetime     TEXT NOT NULL,
    tier         TEXT,
    max_age_days INTEGER,
    extracts     INTEGER -- null if the rule does not say
);

CREATE TEMP TABLE IF NOT EXISTS book_rejections (
    glob             TEXT NOT NULL,
    lifetime         TEXT,
    rejected_by      TEXT,
    why              TEXT,
    consider_instead TEXT
);

CREATE TEMP TABLE IF NOT EXISTS glob_matches (
    glob TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (glob, path)
) WITHOUT ROWID;

CREATE TEMP TABLE IF NOT EXISTS governed_files (path TEXT PRIMARY KEY, rule_id INTEGER NOT NULL) WITHOUT ROWID;
CREATE TEMP TABLE IF NOT EXISTS last_commits (path TEXT PRIMARY KEY, committed_us INTEGER NOT NULL) WITHOUT ROWID;

-- Files that are not protected. The unit is the file, or the run folder or cache that holds it.
CREATE TEMP TABLE IF NOT EXISTS file_shapes (
    path            TEXT PRIMARY KEY,
    unit            TEXT NOT NULL,
    directory       TEXT NOT NULL,
    word            TEXT,
    extension       TEXT NOT NULL,
    shape           TEXT NOT NULL,
    tight_shape     TEXT NOT NULL,
    family          TEXT,
    kin             TEXT,
    is_conventional INTEGER NOT NULL,
    is_suspect      INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS temp.file_shapes_by_word ON file_shapes (word);

-- Files whose name means the same in any directory, protected ones too. The class is a glob, such as *_SUMMARY.md.
CREATE TEMP TABLE IF NOT EXISTS named_files (
    path          TEXT PRIMARY KEY,
    directory     TEXT NOT NULL,
    top_directory TEXT NOT NULL,
    class         TEXT NOT NULL,
    is_clutter    INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TEMP TABLE IF NOT EXISTS cluster_files (
    cluster TEXT NOT NULL,
    path    TEXT NOT NULL,
    PRIMARY KEY (cluster, path)
) WITHOUT ROWID;

-- An answer key's row stands for one path or, if it names a directory, for each file below it.
CREATE TEMP TABLE IF NOT EXISTS inventory_files (
    name         TEXT NOT NULL,
    path         TEXT NOT NULL,
    is_mandatory INTEGER NOT NULL
);

-- The pool is exactly the files that no rule matches.
CREATE TEMP VIEW IF NOT EXISTS pool AS
SELECT path FROM tree_files WHERE path NOT IN (SELECT path FROM governed_files);

DELETE FROM tree_files;
DELETE FROM book_rules;
DELETE FROM book_rejections;
DELETE FROM glob_matches;
DELETE FROM governed_files;
DELETE FROM last_commits;
DELETE FROM file_shapes;
DELETE FROM named_files;
DELETE FROM cluster_files;
DELETE FROM inventory_files;
