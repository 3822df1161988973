-- version: 3
-- public
-- What `ingest` remembers. One row per source. Records are commits for a repository, pages for a
-- directory of pages, and otherwise the events that count, set aside or not.
WITH counted AS (
    SELECT source_id, sum(last_counted_event_id - first_event_id + 1) AS records
    FROM file_reads
    GROUP BY source_id
),

troubled AS (
    SELECT source_id, sum(is_set_aside) AS set_aside, sum(NOT is_set_aside) AS warnings
    FROM problems
    GROUP BY source_id
)

SELECT
    source_rows.id,
    source_rows.kind,
    source_rows.path,
    CASE source_rows.kind
        WHEN 'repo' THEN (SELECT count(*) FROM commit_rows WHERE repo_id = source_rows.id)
        WHEN 'pages' THEN (SELECT count(*) FROM page_rows WHERE source_id = source_rows.id)
        ELSE coalesce(counted.records, 0)
    END AS records,
    coalesce(troubled.set_aside, 0) AS set_aside,
    coalesce(troubled.warnings, 0) AS warnings,
    iso_time(source_rows.read_us) AS read_at,
    source_rows.failure,
    source_rows.options
FROM source_rows
LEFT JOIN counted ON counted.source_id = source_rows.id
LEFT JOIN troubled ON troubled.source_id = source_rows.id
WHERE source_rows.id > 0;
