-- More ways to tell a repair or a revert. The tables that are made anew are derived, and calib fills them again.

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
