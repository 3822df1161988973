-- version: 1
-- Each `ingest`, `score` and `reconcile`, with the versions of its queries. One row per run.
SELECT
    run_rows.id,
    run_rows.command,
    strftime('%Y-%m-%dT%H:%M:%SZ', run_rows.as_of_us / 1000000, 'unixepoch') AS as_of,
    query_sets.versions AS query_versions
FROM run_rows
JOIN query_sets ON query_sets.id = run_rows.query_set_id;
