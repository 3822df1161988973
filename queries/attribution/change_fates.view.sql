-- version: 1
-- What became of each change, when every change is given the same time to fail. A change is a mainline commit with
-- all that it merged. It is settled once the history is known for that time after it landed, and `failed` is null until
-- then. The run's period does not apply here, so that it does not move the expected rate. One row per change.
WITH first_faults AS MATERIALIZED (
    -- The other columns come from the row that has the minimum.
    SELECT change_id, min(days_to_repair) AS days_to_repair, fix_id, fix_change_id, evidence, probability
    FROM (SELECT * FROM escaped_faults ORDER BY fix_id, culprit_id LIMIT -1)
    WHERE days_to_repair <= (SELECT within_days FROM settings)
    GROUP BY change_id
),

followed AS MATERIALIZED (
    SELECT
        commit_rows.id AS change_id, repo_id, landing, committed_us AS merged_us, size,
        strftime('%Y', committed_us / 1000000, 'unixepoch') AS year,
        size_class(size) AS class,
        coalesce(committed_us + days_us(within_days) <= min(known_us, now_us), 0) AS is_settled,
        fix_id, fix_change_id, days_to_repair, evidence, probability
    FROM settings
    CROSS JOIN selected_repos
    CROSS JOIN repos USING (id)
    CROSS JOIN commit_rows ON repo_id = repos.id AND landing > 0 AND is_mainline
    LEFT JOIN commit_diffs INDEXED BY commit_diffs_sizes ON commit_id = commit_rows.id
    LEFT JOIN first_faults ON first_faults.change_id = commit_rows.id
    WHERE NOT is_edge AND committed_us <= now_us
),

-- Large changes fail more, whoever wrote them.
usual AS MATERIALIZED (
    SELECT repo_id, year, class, avg(fix_id IS NOT NULL) AS expected_rate FROM followed WHERE is_settled GROUP BY repo_id, year, class
)

SELECT
    change_id, repo_id, landing, merged_us, size, is_settled,
    iif(is_settled, fix_id IS NOT NULL, NULL) AS failed,
    iif(is_settled, expected_rate, NULL) AS expected_rate,
    fix_id, fix_change_id, days_to_repair, evidence, probability
FROM followed
LEFT JOIN usual USING (repo_id, year, class);
