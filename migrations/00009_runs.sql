-- What shaped each run, and a way for ledgers to notice that a history reads differently.

-- +goose Up
ALTER TABLE run_rows ADD COLUMN settings TEXT; -- a JSON object; null for runs from before it was kept

-- Rises when commits that were read before may now match other verdicts.
ALTER TABLE repos ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE watches ADD COLUMN repo_revision INTEGER NOT NULL DEFAULT 0;
