-- version: 4
-- The share of changes that failed, with 95% Wilson intervals. The first figures count a repair at any time, of changes
-- past the grace period. Those from `settled` on give every change the same time to fail, so they can be compared.
-- One row per repository and group.
WITH fates AS MATERIALIZED (
    SELECT fates.*, commit_id IS NOT NULL AS is_past_grace, is_reverted, is_culprit, days_to_fix
    FROM change_fates AS fates
    LEFT JOIN change_outcomes ON commit_id = change_id
    WHERE in_period(merged_us) AND (is_settled OR is_past_grace)
),

groupings (grouping) AS MATERIALIZED (SELECT group_changes_by FROM settings UNION SELECT group_changes_also_by FROM settings),

directories AS MATERIALIZED (
    SELECT id AS path_id, coalesce(regexp_groups('^(?P<top>[^/]+(?:/[^/]+){0,' || (directory_depth - 1) || '})/', path) ->> 'top', '.') AS directory
    FROM groupings CROSS JOIN settings CROSS JOIN paths
    WHERE grouping = 'directory' AND id IN (SELECT path_id FROM path_kinds)
),

memberships (grouping, change_id, name) AS MATERIALIZED (
    SELECT 'author', change_id, author FROM change_authors WHERE 'author' IN groupings
    UNION
    SELECT 'agent', change_id, agent FROM change_agents WHERE 'agent' IN groupings
    UNION
    SELECT 'model', change_id, coalesce(model, '(unnamed)') FROM change_agents WHERE 'model' IN groupings
    UNION
    -- (none) is what agents are compared with, so it holds nothing that a program signed.
    SELECT grouping, change_id, '(bots)' FROM groupings CROSS JOIN change_facts WHERE grouping IN ('agent', 'model') AND is_by_bot
    UNION
    SELECT 'reviewer', change_id, reviewer FROM review_ties WHERE 'reviewer' IN groupings
    UNION
    SELECT grouping, change_id, proper_name(change_commits.repo_id, commit_trailers.name, value)
    FROM groupings CROSS JOIN commit_trailers ON kind = 'co-author' CROSS JOIN change_commits USING (commit_id)
    WHERE grouping = 'co-author'
    UNION
    SELECT grouping, change_id, coalesce(period_name(grouping, iso_time(merged_us)), class)
    FROM groupings CROSS JOIN change_facts
    WHERE grouping IN ('week', 'month', 'quarter', 'year', 'size')
    UNION
    SELECT grouping, change_id, directory
    FROM groupings CROSS JOIN change_commits CROSS JOIN commit_paths USING (commit_id) JOIN directories USING (path_id)
    WHERE grouping = 'directory' AND is_content
),

grouped AS (
    SELECT
        fates.*,
        coalesce(firsts.name, iif(group_changes_by = 'all', 'all', '(none)')) AS first_name,
        iif(group_changes_also_by IS NULL, NULL, coalesce(seconds.name, '(none)')) AS second_name
    FROM settings
    CROSS JOIN fates
    LEFT JOIN memberships AS firsts ON firsts.grouping = group_changes_by AND firsts.change_id = fates.change_id
    LEFT JOIN memberships AS seconds ON seconds.grouping = group_changes_also_by AND seconds.change_id = fates.change_id
    -- A model stays with the agent that named it.
    WHERE ('agent' IN groupings AND 'model' IN groupings) IS NOT 1 OR firsts.name IS NULL OR firsts.name = '(bots)' OR EXISTS (
        SELECT 1 FROM change_agents
        WHERE in_change(change_agents, fates) AND agent = iif(group_changes_by = 'agent', firsts.name, seconds.name)
            AND coalesce(model, '(unnamed)') = iif(group_changes_by = 'agent', seconds.name, firsts.name))
),

ranked AS (
    SELECT
        *,
        row_number() OVER quickest AS rank,
        count(days_to_fix) OVER (quickest ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS ever_failed
    FROM grouped
    WINDOW quickest AS (PARTITION BY repo_id, first_name, second_name ORDER BY days_to_fix NULLS LAST)
),

counted AS (
    SELECT
        repo_id, first_name, second_name, ever_failed,
        sum(is_past_grace) AS changes,
        coalesce(sum(is_reverted), 0) AS reverted,
        coalesce(sum(is_culprit), 0) AS culprits,
        avg(days_to_fix) FILTER (WHERE rank IN ((ever_failed + 1) / 2, (ever_failed + 2) / 2)) AS median_days_to_fix,
        sum(is_settled) AS settled,
        coalesce(sum(failed), 0) AS failed_within,
        avg(expected_rate) AS expected_rate,
        min(size) AS least_size
    FROM ranked
    GROUP BY repo_id, first_name, second_name
)

SELECT
    repos.name AS repo,
    first_name || coalesce(', ' || second_name, '') AS name,
    changes,
    reverted,
    culprits,
    ever_failed AS failed,
    1.0 * ever_failed / changes AS failure_rate,
    wilson_low(ever_failed, changes) AS failure_rate_low,
    wilson_high(ever_failed, changes) AS failure_rate_high,
    median_days_to_fix,
    settled,
    failed_within,
    1.0 * failed_within / settled AS rate_within,
    wilson_low(failed_within, settled) AS rate_within_low,
    wilson_high(failed_within, settled) AS rate_within_high,
    expected_rate,
    first_name,
    second_name
FROM counted
CROSS JOIN repos ON repos.id = repo_id
CROSS JOIN settings
WINDOW firsts AS (PARTITION BY repo_id, first_name)
-- Periods and sizes come in their own order, and other groups largest first.
ORDER BY repo, repo_id,
    CASE WHEN group_changes_by = 'size' THEN min(least_size) OVER firsts
        WHEN group_changes_by NOT IN ('week', 'month', 'quarter', 'year') THEN -sum(changes) OVER firsts END,
    first_name,
    CASE WHEN group_changes_also_by = 'size' THEN least_size
        WHEN group_changes_also_by NOT IN ('week', 'month', 'quarter', 'year') THEN -changes END,
    second_name;
