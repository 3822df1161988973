-- Ledgers that name pull requests, that are shared between machines, and that cover many repositories.

-- +goose Up
ALTER TABLE verdict_rows ADD COLUMN pull_request INTEGER;

-- A project is a repository as one ledger names it.
CREATE TABLE verdict_projects (
    id        INTEGER PRIMARY KEY,
    ledger_id INTEGER NOT NULL,
    repo      TEXT NOT NULL,
    UNIQUE (ledger_id, repo)
);
ALTER TABLE verdict_paths ADD COLUMN project_id INTEGER;
ALTER TABLE predicate_rows ADD COLUMN project_id INTEGER;
CREATE INDEX predicate_rows_by_project ON predicate_rows (project_id);

ALTER TABLE falsification_rows ADD COLUMN fix_key TEXT; -- what a rebase leaves unchanged of the fix
ALTER TABLE falsification_rows ADD COLUMN is_repeat INTEGER NOT NULL DEFAULT 0; -- its fix blames an earlier verdict too
CREATE INDEX falsification_rows_by_commit ON falsification_rows (ledger_id, commit_ref, hash);
CREATE INDEX falsification_rows_by_fix ON falsification_rows (ledger_id, fix_key, hash);
CREATE INDEX falsification_rows_repeats ON falsification_rows (ledger_id) WHERE is_repeat;

ALTER TABLE manual_rows ADD COLUMN short_hash TEXT; -- as it was written, if only the hash's start was
DROP INDEX manual_rows_by_hash;
CREATE INDEX manual_rows_by_hash ON manual_rows (hash, ledger_id);

ALTER TABLE problem_rows ADD COLUMN found_by TEXT; -- the step that keeps the row current; null for a decoder's
CREATE INDEX problem_rows_by_step ON problem_rows (found_by) WHERE found_by IS NOT NULL;
