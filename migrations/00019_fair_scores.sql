-- Verdicts that are judged by their change, merges of other changes, classes of change, and histories that have fallen silent.
-- The tables that are made anew are derived, and calib fills them again.

-- +goose Up
ALTER TABLE verdict_profiles ADD COLUMN names_change INTEGER NOT NULL DEFAULT 0; -- by a commit or a pull request
ALTER TABLE verdict_profiles ADD COLUMN has_predicate INTEGER NOT NULL DEFAULT 0;

DROP TABLE verdict_changes;
CREATE TABLE verdict_changes (
    repo_id      INTEGER NOT NULL,
    landing      INTEGER NOT NULL,
    change_id    INTEGER NOT NULL,
    skill        TEXT NOT NULL,
    said_us      INTEGER NOT NULL,
    verdict_id   INTEGER NOT NULL,
    pull_id      INTEGER,
    tied_by      TEXT NOT NULL,
    ledger_id    INTEGER NOT NULL,
    verdict      TEXT NOT NULL,
    confidence   REAL,
    risk         REAL,
    is_review    INTEGER NOT NULL,
    names_change INTEGER NOT NULL,
    merged_us    INTEGER NOT NULL,
    is_amended   INTEGER,
    PRIMARY KEY (repo_id, landing, change_id, skill, said_us, verdict_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX verdict_changes_by_verdict ON verdict_changes (verdict_id);
CREATE INDEX verdict_changes_by_naming ON verdict_changes (names_change);

CREATE TABLE outer_merges (
    repo_id   INTEGER NOT NULL,
    landing   INTEGER NOT NULL,
    merge_id  INTEGER PRIMARY KEY,
    changes   INTEGER NOT NULL,
    is_change INTEGER NOT NULL,
    bulk_id   INTEGER
);

ALTER TABLE commit_diffs ADD COLUMN code_lines INTEGER; -- lines added to files of code; null until the diff is read again
DROP INDEX commit_diffs_sizes;
CREATE INDEX commit_diffs_sizes ON commit_diffs (commit_id, size, code_lines, basis, missing_blob);
ALTER TABLE change_facts ADD COLUMN code_lines INTEGER;

ALTER TABLE repos ADD COLUMN is_silent INTEGER NOT NULL DEFAULT 0; -- it is known only until its newest commit
