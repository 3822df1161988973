-- version: 2
-- public
-- Each `ingest`, `score` and `reconcile`, with the versions of its queries and the settings that
-- shaped its figures. One row per run.
SELECT
    run_rows.id,
    run_rows.command,
    iso_time(run_rows.as_of_us) AS as_of,
    query_sets.versions AS query_versions,
    run_rows.settings
FROM run_rows
JOIN query_sets ON query_sets.id = run_rows.query_set_id;
