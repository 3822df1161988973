-- version: 3
-- Counts the records into the TEMP table that the .fast.sql files read. One row stands for n records that are alike.
-- The rows with ledger_id 0 make up the scorecard. The others make up each ledger's own score, for its brier-rolling.json.
--
-- Take verdicts with the same skill, repository, confidence and so on, which nothing has challenged. Their outcomes differ only by
-- whether they are past the grace period and were watched. So each such group is counted in an index, and only one of it is judged.
DROP TABLE IF EXISTS temp.record_tally;

CREATE TEMP TABLE record_tally AS
WITH edges AS MATERIALIZED (
    SELECT
        profiles.id AS profile_id,
        min(coalesce(from_us, scored_before_us), scored_before_us) AS watch_start,
        min(coalesce(max(from_us, last_made_us + 1), scored_before_us), scored_before_us) AS watch_end,
        scored_before_us AS grace_start
    FROM verdict_profiles AS profiles
    CROSS JOIN grace_period
    LEFT JOIN watched_periods ON watched_periods.ledger_id = profiles.ledger_id AND watched_periods.repo = profiles.repo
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
),

-- The index knows nothing of evidence, so the verdicts that it rules on or ties are taken out of the counts.
ruled AS MATERIALIZED (
    SELECT event_id, profile_id, made_us
    FROM evidence_rulings CROSS JOIN verdict_rows ON event_id = verdict_id
    WHERE standing_line_id IS NULL AND is_superseded = 0 AND made_us IS NOT NULL
),

representatives (verdict_id, n) AS MATERIALIZED (
    SELECT
        (
            SELECT event_id FROM ordinary
            WHERE profile_id = spans.profile_id AND made_us >= start_us AND made_us < end_us AND +event_id NOT IN (SELECT event_id FROM ruled)
        ),
        (SELECT count(*) FROM ordinary WHERE profile_id = spans.profile_id AND made_us >= start_us AND made_us < end_us) - count(ruled.event_id)
    FROM spans
    LEFT JOIN ruled ON ruled.profile_id = spans.profile_id AND ruled.made_us >= start_us AND ruled.made_us < end_us
    WHERE start_us < end_us
    GROUP BY spans.profile_id, start_us
    UNION ALL
    SELECT event_id, 1 FROM ruled
    UNION ALL
    SELECT event_id, 1 FROM edges CROSS JOIN ordinary ON ordinary.profile_id = edges.profile_id AND ordinary.made_us IS NULL
    UNION ALL
    SELECT event_id, 1 FROM verdict_rows INDEXED BY verdict_rows_singular WHERE standing_line_id IS NOT NULL OR is_superseded = 1
),

judged AS (
    SELECT ledger_id, is_superseded, source, forecaster, category, repo, probability, outcome, presumed, unwatched, unwatched_because, reason, sum(n) AS n
    FROM representatives
    CROSS JOIN verdict_outcomes ON verdict_outcomes.verdict_id = representatives.verdict_id
    GROUP BY probability, forecaster, ledger_id, is_superseded, category, repo, outcome, presumed, unwatched_because, reason
),

scores (is_whole) AS (VALUES (1), (0))

SELECT
    iif(is_whole, 0, ledger_id) AS ledger_id,
    source, forecaster, category, repo, probability, outcome, presumed, unwatched, unwatched_because, reason, n
FROM judged
CROSS JOIN scores
WHERE NOT (is_whole AND is_superseded)

UNION ALL
SELECT 0, source, forecaster, category, repo, probability, outcome, presumed, unwatched, unwatched_because, reason, 1
FROM records
WHERE source <> 'verdicts';

CREATE INDEX temp.record_tally_by_ledger ON record_tally (ledger_id);
