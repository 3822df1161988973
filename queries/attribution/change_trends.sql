-- version: 1
-- The failure rate of each repository in the run's period, and of its latest settled days beside the same days a year before. Where that
-- year has too few changes, the days just before stand in. `trend` is null unless they differ beyond chance.
-- One row per repository with a settled change in the period, the busiest first.
WITH settled AS MATERIALIZED (SELECT repo_id, merged_us, failed FROM change_fates WHERE is_settled),

totals AS MATERIALIZED (
    SELECT
        repo_id, count(*) AS settled, sum(failed) AS failed, min(merged_us) AS first_us, max(merged_us) AS last_us,
        max(max(merged_us) - days_us(recent_days), coalesce(since_us, 0)) AS recent_us,
        max(max(merged_us) - days_us(record_days), coalesce(since_us, 0)) AS faults_from_us
    FROM settings CROSS JOIN settled
    WHERE in_period(merged_us)
    GROUP BY repo_id
),

spans AS (
    SELECT repo_id, is_year_ago, iif(is_year_ago, days_us(365), last_us - recent_us + 1) AS shift_us, recent_us, last_us
    FROM totals CROSS JOIN (SELECT 1 AS is_year_ago UNION ALL SELECT 0)
),

-- The other columns come from the row that has the maximum.
compared AS MATERIALIZED (
    SELECT counts.*, max(is_year_ago) FROM settings CROSS JOIN (
        SELECT
            repo_id, is_year_ago,
            count(*) FILTER (WHERE merged_us >= recent_us) AS recent, sum(failed) FILTER (WHERE merged_us >= recent_us) AS recent_failed,
            count(*) FILTER (WHERE merged_us < recent_us) AS earlier, sum(failed) FILTER (WHERE merged_us < recent_us) AS earlier_failed
        FROM settled JOIN spans USING (repo_id)
        WHERE merged_us BETWEEN recent_us AND last_us OR merged_us + shift_us BETWEEN recent_us AND last_us
        GROUP BY repo_id, is_year_ago
    ) AS counts
    WHERE min(recent, earlier) >= fewest_forecasts
    GROUP BY repo_id
)

SELECT
    repo_id, repos.name, settled, failed, 1.0 * failed / settled AS rate, wilson_low(failed, settled) AS low, wilson_high(failed, settled) AS high,
    date(iso_time(first_us)) AS first_merged,
    date(iso_time(last_us)) AS last_merged,
    -- A month or a quarter is whole if it lies between these two.
    max(coalesce(since_us, 0), (SELECT min(merged_us) FROM settled WHERE settled.repo_id = repos.id)) AS covered_from_us,
    min(coalesce(until_us, now_us), min(known_us, now_us) - days_us(within_days)) AS covered_until_us,
    -- Where the faults are goes by the last year, since older code may be gone.
    faults_from_us,
    (SELECT sum(failed) FROM settled WHERE settled.repo_id = repos.id AND merged_us BETWEEN faults_from_us AND last_us) AS faults,
    date(iso_time(recent_us)) AS recent_from,
    coalesce(is_year_ago, 0) AS is_year_ago,
    recent, 1.0 * recent_failed / recent AS recent_rate,
    earlier, 1.0 * earlier_failed / earlier AS earlier_rate,
    iif(binomial_p(recent_failed, recent_failed + earlier_failed, 1.0 * recent / (recent + earlier)) <= 0.05,
        iif(recent_failed * earlier > earlier_failed * recent, 'rise', 'fall'), NULL) AS trend
FROM totals
CROSS JOIN settings
CROSS JOIN repos ON repos.id = repo_id
LEFT JOIN compared USING (repo_id)
ORDER BY settled DESC, repos.name, repo_id;
