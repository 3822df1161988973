-- Ledgers that name pull requests, and that are shared between machines.

-- +goose Up
ALTER TABLE verdict_rows ADD COLUMN pull_request INTEGER;
