-- version: 5
-- The share of settled changes that failed, with its 95% Wilson interval, and how that compares with what their classes predict.
-- A directory or a file has failed only where the fault was. With several repositories, the grouping `all` adds their total.
-- One row per repository and group.
WITH memberships AS MATERIALIZED (SELECT * FROM change_groups),

grouped AS MATERIALIZED (
    SELECT
        fates.*,
        coalesce(firsts.name, iif(group_changes_by = 'all', 'all', '(none)')) AS first_name,
        iif(group_changes_also_by IS NULL, '', coalesce(seconds.name, '(none)')) AS second_name,
        coalesce(firsts.has_fault, seconds.has_fault) AS has_fault,
        coalesce(firsts.substance, seconds.substance) AS substance
    FROM settings
    CROSS JOIN change_fates AS fates
    LEFT JOIN memberships AS firsts ON firsts.grouping = group_changes_by AND firsts.change_id = fates.change_id
    LEFT JOIN memberships AS seconds ON seconds.grouping = group_changes_also_by AND seconds.change_id = fates.change_id
    WHERE has_settled(merged_us, now_us) AND (
        -- A model stays with the agent that named it.
        group_changes_by || ',' || coalesce(group_changes_also_by, '') NOT IN ('agent,model', 'model,agent') OR coalesce(firsts.name, '(bots)') = '(bots)'
        OR EXISTS (
            SELECT 1 FROM change_agents
            WHERE in_change(change_agents, fates) AND agent = iif(group_changes_by = 'agent', firsts.name, seconds.name)
                AND coalesce(model, '(unnamed)') = iif(group_changes_by = 'agent', seconds.name, firsts.name)))
),

-- A change goes to several places and fails in few, so places are compared with each other, and code with code.
-- Wrong blames do not fall on them alike.
usual_places AS MATERIALIZED (
    SELECT repo_id, year, class, substance, avg(has_fault) AS place_rate
    FROM grouped
    WHERE is_settled AND has_fault IS NOT NULL
    GROUP BY repo_id, year, class, substance
),

-- The total goes under the id 0.
scopes (is_total) AS MATERIALIZED (
    SELECT 0 UNION ALL SELECT 1 FROM settings WHERE group_changes_by = 'all' AND (SELECT count(*) FROM selected_repos) > 1
),

cases AS MATERIALIZED (
    SELECT
        iif(is_total, 0, repo_id) AS scope_id, first_name, second_name, change_id, first_fault_id, is_settled,
        failed * coalesce(has_fault, 1) AS failed,
        iif(is_settled, coalesce(place_rate, expected_rate), NULL) AS expected_rate,
        iif(has_fault IS NULL, expected_doubt, 0) AS expected_doubt
    FROM grouped
    CROSS JOIN scopes
    LEFT JOIN usual_places USING (repo_id, year, class, substance)
    WHERE in_period(merged_us)
),

failures AS (
    SELECT
        scope_id, first_name, second_name, days_to_repair,
        (SELECT max(evidence = 'revert') FROM counted_blames AS own WHERE own.change_id = cases.change_id AND is_in_time(own)) AS is_reverted,
        (SELECT max(evidence <> 'revert') FROM counted_blames AS own WHERE own.change_id = cases.change_id AND is_in_time(own)) AS is_culprit,
        row_number() OVER (own_group ORDER BY days_to_repair) AS rank,
        count(*) OVER own_group AS failures
    FROM settings CROSS JOIN cases CROSS JOIN blames ON blames.rowid = first_fault_id
    WHERE failed
    WINDOW own_group AS (PARTITION BY scope_id, first_name, second_name)
),

repaired AS (
    SELECT
        scope_id, first_name, second_name, sum(is_reverted) AS reverted, sum(is_culprit) AS culprits,
        avg(days_to_repair) FILTER (WHERE rank IN ((failures + 1) / 2, (failures + 2) / 2)) AS median_days_to_fix
    FROM failures
    GROUP BY scope_id, first_name, second_name
),

counted AS (
    SELECT
        scope_id, first_name, second_name, count(*) AS changes, sum(is_settled) AS settled, coalesce(sum(failed), 0) AS failed,
        count(expected_rate) AS compared, total(failed) FILTER (WHERE expected_rate IS NOT NULL) AS observed,
        total(expected_rate) AS expected, total(expected_doubt) AS wrong_blames
    FROM cases
    GROUP BY scope_id, first_name, second_name
),

tested AS (
    SELECT *, stepped_p(p) AS step
    FROM (SELECT *, excess_ratio(observed, expected, wrong_blames) AS ratio, binomial_p(observed, compared, expected / compared) AS p FROM counted)
)

SELECT
    coalesce(repos.name, '(all)') AS repo,
    first_name || coalesce(', ' || nullif(second_name, ''), '') AS name,
    changes,
    coalesce(reverted, 0) AS reverted,
    coalesce(culprits, 0) AS culprits,
    median_days_to_fix,
    settled,
    failed AS failed_within,
    1.0 * failed / settled AS rate_within,
    wilson_low(failed, settled) AS rate_within_low,
    wilson_high(failed, settled) AS rate_within_high,
    expected / compared AS expected_rate,
    first_name,
    second_name,
    ratio,
    excess_ratio(compared * wilson_low(observed, compared), expected, wrong_blames) AS ratio_low,
    excess_ratio(compared * wilson_high(observed, compared), expected, wrong_blames) AS ratio_high,
    versus_expected(p, step, ratio) AS versus_expected
FROM tested
CROSS JOIN settings
LEFT JOIN repaired USING (scope_id, first_name, second_name)
LEFT JOIN repos ON repos.id = scope_id
WINDOW firsts AS (PARTITION BY scope_id, first_name)
ORDER BY repos.name NULLS LAST, repos.id,
    group_order(group_changes_by, first_name, sum(changes) OVER firsts, sum(failed) OVER firsts), first_name,
    group_order(group_changes_also_by, second_name, changes, failed), second_name;
