-- Imported forecasts gain their file, their question and whether it was annulled. Deriving them again fills these.

-- +goose Up
ALTER TABLE import_rows ADD COLUMN source_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE import_rows ADD COLUMN question TEXT; -- null for a row that stands by itself
ALTER TABLE import_rows ADD COLUMN is_annulled INTEGER NOT NULL DEFAULT 0 CHECK (is_annulled IN (0, 1));

-- A forecaster's updates on a question, oldest first.
CREATE INDEX import_rows_by_question
ON import_rows (source_id, forecaster, question, made_us, event_id, probability, outcome, is_annulled)
WHERE question IS NOT NULL;
