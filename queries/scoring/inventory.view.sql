-- version: 2
-- How many verdicts, commits, takes and so on the database holds, for `calib status`. One row.
SELECT
    (SELECT count(*) FROM source_rows WHERE kind = 'ledger') AS ledgers,
    (SELECT count(*) FROM verdict_rows INDEXED BY verdict_rows_ordinary WHERE standing_line_id IS NULL AND is_superseded = 0)
        + (SELECT count(*) FROM verdict_rows WHERE standing_line_id IS NOT NULL AND is_superseded = 0) AS verdicts,
    (SELECT count(*) FROM falsifications) AS falsifications,
    (SELECT count(*) FROM repos) AS repositories,
    (SELECT count(*) FROM commit_rows) AS commits,
    (SELECT count(*) FROM fix_commits) AS fixes,
    (SELECT count(*) FROM current_takes) AS takes,
    (SELECT count(*) FROM page_rows) AS pages,
    (SELECT count(*) FROM stella_events WHERE passed) AS passes,
    (SELECT count(*) FROM import_rows) AS imported_forecasts;
