-- version: 1
-- Verdicts that must fare alike, counted in an index so that only one of each kind is judged.
-- One row per group: a member, and how many it stands for.
WITH mode AS (
    -- Months and date filters cut across the groups.
    SELECT group_by = 'month' OR since_us IS NOT NULL OR until_us IS NOT NULL AS is_one_by_one FROM settings
),

edges AS MATERIALIZED (
    SELECT
        profiles.id AS profile_id,
        min(coalesce(from_us, scored_before_us), scored_before_us) AS watch_start,
        min(coalesce(max(from_us, until_us + 1), scored_before_us), scored_before_us) AS watch_end,
        scored_before_us AS grace_start
    FROM verdict_profiles AS profiles
    CROSS JOIN grace_period
    LEFT JOIN watched_periods ON watched_periods.ledger_id = profiles.ledger_id AND watched_periods.repo = profiles.repo
    WHERE NOT (SELECT is_one_by_one FROM mode)
),

spans (profile_id, start_us, end_us) AS (
    SELECT profile_id, -9223372036854775807, watch_start FROM edges
    UNION ALL SELECT profile_id, watch_start, watch_end FROM edges
    UNION ALL SELECT profile_id, watch_end, grace_start FROM edges
    UNION ALL SELECT profile_id, grace_start, 9223372036854775807 FROM edges
),

ordinary AS NOT MATERIALIZED (
    SELECT event_id, profile_id, made_us
    FROM verdict_rows INDEXED BY verdict_rows_ordinary
    WHERE standing_line_id IS NULL AND is_superseded = 0
)

SELECT
    (SELECT event_id FROM ordinary WHERE profile_id = spans.profile_id AND made_us >= start_us AND made_us < end_us LIMIT 1) AS verdict_id,
    (SELECT count(*) FROM ordinary WHERE profile_id = spans.profile_id AND made_us >= start_us AND made_us < end_us) AS n
FROM spans
WHERE start_us < end_us

UNION ALL
SELECT event_id, 1 FROM edges CROSS JOIN ordinary ON ordinary.profile_id = edges.profile_id AND ordinary.made_us IS NULL

UNION ALL
SELECT event_id, 1
FROM verdict_rows INDEXED BY verdict_rows_singular
WHERE (standing_line_id IS NOT NULL OR is_superseded = 1) AND NOT (SELECT is_one_by_one FROM mode)

UNION ALL
SELECT event_id, 1 FROM mode CROSS JOIN verdict_rows WHERE is_one_by_one;
