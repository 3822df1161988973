-- Whether a judge's confidence lay outside 0..1 before it was clamped.

-- +goose Up
ALTER TABLE judgement_rows ADD COLUMN is_clamped INTEGER NOT NULL DEFAULT 0;
