-- Forecasts imported from CSV and JSONL.

-- +goose Up
CREATE TABLE import_rows (
    event_id    INTEGER NOT NULL,
    forecaster  TEXT NOT NULL,
    category    TEXT,
    made_us     INTEGER,
    probability REAL NOT NULL CHECK (probability BETWEEN 0 AND 1),
    outcome     INTEGER, -- null until it is resolved
    PRIMARY KEY (event_id, forecaster)
) WITHOUT ROWID;
