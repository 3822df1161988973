-- version: 1
-- How often settled changes failed before and after the time that `calib changes --split` gives. `ratio` is the rate after over
-- the rate before, within classes, by Mantel and Haenszel. Its 95% interval holds the ratios that a test with Greenland and
-- Robins's variance would not reject, so it exists even if one side has no failure. `merging` is the way of merging whose
-- share rose most, if it rose much. One row per repository, and one for the total of several.
WITH scopes (is_total) AS MATERIALIZED (SELECT 0 UNION ALL SELECT 1 WHERE (SELECT count(*) FROM selected_repos) > 1),

cases AS MATERIALIZED (
    SELECT
        iif(is_total, 0, fates.repo_id) AS scope_id, fates.repo_id, fates.class, failed, fates.merged_us >= split_us AS is_after,
        CASE WHEN parent_count > 1 THEN 'merge commits' WHEN pull_request IS NOT NULL THEN 'squashed pull requests' ELSE 'plain commits' END AS way
    FROM settings
    CROSS JOIN change_fates AS fates
    CROSS JOIN change_facts USING (change_id)
    CROSS JOIN commit_rows ON id = change_id
    CROSS JOIN scopes
    WHERE is_settled AND in_period(fates.merged_us) AND split_us IS NOT NULL
),

strata AS (
    SELECT
        scope_id, count(*) AS n, sum(NOT is_after) AS n_before, sum(is_after) AS n_after,
        sum(failed AND NOT is_after) AS failed_before, sum(failed AND is_after) AS failed_after
    FROM cases
    GROUP BY scope_id, repo_id, class
),

sums AS MATERIALIZED (
    SELECT
        scope_id, sum(n_before) AS n_before, sum(n_after) AS n_after, sum(failed_before) AS failed_before, sum(failed_after) AS failed_after,
        total(1.0 * failed_after * n_before / n) AS later,
        total(1.0 * failed_before * n_after / n) AS earlier,
        pow(z_95(), 2) * total((1.0 * (failed_before + failed_after) * n_before * n_after - 1.0 * failed_before * failed_after * n) / n / n) AS spread
    FROM strata
    GROUP BY scope_id
),

-- The interval's ends are the roots of (later - ratio * earlier)² = ratio * spread.
bounded AS (
    SELECT *, 2 * later * later / reach AS ratio_low, reach / (2 * earlier * earlier) AS ratio_high
    FROM (SELECT *, 2 * later * earlier + spread + sqrt(spread * (4 * later * earlier + spread)) AS reach FROM sums)
),

shares AS (
    SELECT scope_id, way, 1.0 * sum(NOT is_after) / n_before AS share_before, 1.0 * sum(is_after) / n_after AS share_after
    FROM cases JOIN sums USING (scope_id)
    GROUP BY scope_id, way
),

-- The other columns come from the row that has the maximum.
shifts AS (
    SELECT scope_id, way, share_before, share_after, max(share_after - share_before) AS shift
    FROM shares
    GROUP BY scope_id
    HAVING shift >= (SELECT least_merging_shift FROM settings)
)

SELECT
    coalesce(repos.name, '(all)') AS repo,
    iso_time(split_us) AS split_at,
    n_before AS settled_before,
    failed_before,
    1.0 * failed_before / n_before AS rate_before,
    wilson_low(failed_before, n_before) AS rate_before_low,
    wilson_high(failed_before, n_before) AS rate_before_high,
    n_after AS settled_after,
    failed_after,
    1.0 * failed_after / n_after AS rate_after,
    wilson_low(failed_after, n_after) AS rate_after_low,
    wilson_high(failed_after, n_after) AS rate_after_high,
    later / earlier AS ratio,
    ratio_low,
    ratio_high,
    CASE WHEN ratio_low > 1 THEN 'worse' WHEN ratio_high < 1 THEN 'better' END AS versus_before,
    way AS merging,
    share_before AS merging_share_before,
    share_after AS merging_share_after
FROM bounded
CROSS JOIN settings
LEFT JOIN shifts USING (scope_id)
LEFT JOIN repos ON repos.id = scope_id
ORDER BY repos.name NULLS LAST, repos.id;
