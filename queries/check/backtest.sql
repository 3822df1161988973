-- version: 1
-- What --max-failure would have passed, had each settled change of the run's period been checked as it was merged. A change enters the
-- record of its class only when it settles, so no decision knows of a later repair. Beside it stands the plain limit on size that
-- passes as many changes or just fewer, chosen with hindsight. One row.
WITH settled AS MATERIALIZED (SELECT * FROM policy_changes),

moments (repo_id, class, at_us, checked_id, entries, failures) AS (
    SELECT repo_id, class, settles_at(merged_us), NULL, 1, failed FROM settings CROSS JOIN settled WHERE is_eligible
    UNION ALL
    SELECT repo_id, class, leaves_record_at(merged_us), NULL, -1, -failed FROM settings CROSS JOIN settled WHERE is_eligible
    UNION ALL
    SELECT repo_id, class, merged_us, change_id, 0, 0 FROM settled WHERE is_eligible
),

passes AS MATERIALIZED (
    SELECT checked_id
    FROM settings CROSS JOIN (
        SELECT checked_id, sum(entries) OVER so_far AS similar, sum(failures) OVER so_far AS failed
        FROM moments
        WINDOW so_far AS (PARTITION BY repo_id, class ORDER BY at_us)
    )
    WHERE checked_id IS NOT NULL AND may_pass(failed, similar)
),

replayed AS MATERIALIZED (SELECT size, failed, change_id IN passes AS is_passed FROM settled WHERE in_period(merged_us)),

totals AS MATERIALIZED (
    SELECT count(*) AS changes, coalesce(sum(failed), 0) AS failed, coalesce(sum(is_passed), 0) AS passed, coalesce(sum(is_passed * failed), 0) AS passed_failed
    FROM replayed
),

limits AS (
    SELECT size AS size_limit, sum(count(*)) OVER smaller AS size_passed, sum(sum(failed)) OVER smaller AS size_passed_failed
    FROM replayed
    WHERE size IS NOT NULL
    GROUP BY size
    WINDOW smaller AS (ORDER BY size)
)

SELECT
    changes,
    passed,
    passed_failed,
    1.0 * passed_failed / passed AS passed_rate,
    wilson_low(passed_failed, passed) AS passed_rate_low,
    wilson_high(passed_failed, passed) AS passed_rate_high,
    1.0 * (failed - passed_failed) / failed AS caught_share,
    1.0 * passed / changes AS passed_share,
    1.0 * failed / changes AS failure_rate,
    size_limit,
    1.0 * size_passed / changes AS size_passed_share,
    1.0 * size_passed_failed / size_passed AS size_passed_rate,
    1.0 * (failed - size_passed_failed) / failed AS size_caught_share
FROM totals
LEFT JOIN limits ON size_passed <= passed
ORDER BY size_limit DESC
LIMIT 1;
