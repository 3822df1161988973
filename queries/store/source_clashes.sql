-- version: 1
-- Identities that two files claim with different content, so that only the later one counts.
-- One row per kind of record, with a count and an example.
WITH take_clashes AS (
    SELECT earlier.page_slug || '#' || earlier.row_num AS id, earlier.event_id AS earlier_id, later.event_id AS later_id
    FROM take_rows AS earlier
    CROSS JOIN take_rows AS later
        ON later.page_slug = earlier.page_slug AND later.row_num = earlier.row_num AND later.event_id > earlier.event_id
    WHERE later.claim <> earlier.claim OR later.resolved_quality IS NULL AND earlier.resolved_quality IS NOT NULL
),

session_clashes AS (
    SELECT earlier.session AS id, earlier.event_id AS earlier_id, later.event_id AS later_id
    FROM stella_rows AS earlier
    CROSS JOIN stella_rows AS later
        ON later.session = earlier.session AND later.execution IS earlier.execution AND later.position = earlier.position
    WHERE later.event_id > earlier.event_id AND later.gist <> earlier.gist AND 'session' NOT IN (earlier.type, later.type)
),

clashes AS (
    SELECT 'take' AS noun, * FROM take_clashes
    UNION ALL
    SELECT 'session', * FROM session_clashes
)

SELECT noun, count(DISTINCT clashes.id) AS n, min(clashes.id) AS id, earlier.path AS earlier_path, later.path AS later_path
FROM clashes
CROSS JOIN events AS earlier ON earlier.id = earlier_id
CROSS JOIN events AS later ON later.id = later_id
WHERE earlier.path <> later.path AND later_id > :after_event_id
GROUP BY noun;
