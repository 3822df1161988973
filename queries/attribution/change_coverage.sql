-- version: 5
-- How much the figures about changes rest on, and what could not be told. A history `is_blind` if so few repairs were found,
-- or so many could not be read, that its rates mean nothing. One row per selected repository.
WITH fixes AS MATERIALIZED (
    SELECT repo_id, count(*) AS repairs, sum(is_unknown) AS unknown_culprits, sum(is_untraced) AS untraced,
        avg(is_untraced AND NOT EXISTS (SELECT 1 FROM traced_fixes WHERE traced_fixes.fix_id = id AND is_complete))
            > (SELECT most_unread_share FROM settings) AS is_much_unread
    FROM (
        SELECT fix_id, min(culprit_id IS NULL) AS is_unknown, min(culprit_id IS NULL AND reason NOT LIKE 'no suspect%') AS is_untraced
        FROM fix_culprits GROUP BY fix_id
    )
    CROSS JOIN commit_rows ON id = fix_id
    WHERE committed_us <= (SELECT now_us FROM settings)
    GROUP BY repo_id
),

landed AS MATERIALIZED (
    SELECT
        repo_id, count(*) AS changes, sum(NOT is_settled) AS pending, sum(size IS NULL) AS unsized, sum(failed) AS failed,
        count(greatest_doubt(change_fates.change_id)) FILTER (WHERE first_fault_id IS NULL) AS doubtful
    FROM change_fates
    WHERE in_period(merged_us)
    GROUP BY repo_id
),

histories AS MATERIALIZED (
    SELECT id, (SELECT count(*) FROM settings, change_facts WHERE repo_id = selected_repos.id AND merged_us <= now_us) AS all_changes FROM selected_repos
)

SELECT
    repos.name AS repo,
    path,
    coalesce(changes, 0) AS changes,
    coalesce(pending, 0) AS pending,
    coalesce(failed, 0) AS failed,
    coalesce(unsized, 0) AS unsized,
    coalesce(repairs, 0) AS repairs,
    coalesce(unknown_culprits, 0) AS unknown_culprits,
    coalesce(untraced, 0) AS untraced,
    date(min(known_us, now_us) / 1000000, 'unixepoch') AS known_until,
    (
        SELECT date(committed_us / 1000000, 'unixepoch') FROM commit_rows
        WHERE repo_id = repos.id ORDER BY landing DESC, is_mainline DESC LIMIT 1
    ) AS last_merged,
    NOT is_silent AND remote_names <> '[]' AND known_us < now_us - days_us(review_days) AS is_stale,
    is_silent AND known_us < now_us AS is_silent,
    shallow <> '' AS is_shallow,
    within_days,
    coalesce(doubtful, 0) AS doubtful,
    all_changes >= fewest_telling_changes AND coalesce(repairs, 0) < fewest_repairs_per_change * all_changes AS has_few_repairs,
    -- A traced blame lacks a probability only if an earlier release traced it.
    (SELECT count(*) FROM counted_blames WHERE repo_id = repos.id AND evidence IN ('blame', 'context') AND probability IS NULL) AS unweighed,
    coalesce(is_much_unread, 0) AS is_untraced,
    coalesce(is_much_unread, 0) OR coalesce(repairs, 0) < least_repairs_per_change * all_changes AS is_blind,
    repos.id AS repo_id,
    web_url
FROM settings
CROSS JOIN histories
CROSS JOIN repos USING (id)
CROSS JOIN source_rows USING (id)
LEFT JOIN fixes ON fixes.repo_id = repos.id
LEFT JOIN landed ON landed.repo_id = repos.id
ORDER BY repos.name, repos.id;
