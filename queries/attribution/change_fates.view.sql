-- version: 3
-- What became of each change, when every change is given the same time to fail. It is settled once the history is known
-- for that time after it landed, and `failed` is null until then. The run's period does not apply here, so that it does
-- not move the expected rate. One row per change.
WITH followed AS MATERIALIZED (
    SELECT
        change_id, repo_id, landing, merged_us, size, year, class,
        coalesce(merged_us + days_us(within_days) <= min(known_us, now_us), 0) AS is_settled,
        (
            SELECT blame_id FROM counted_blames
            WHERE change_id = change_facts.change_id AND days_to_repair <= within_days AND repaired_us <= now_us
            ORDER BY days_to_repair, fix_id, culprit_id LIMIT 1
        ) AS first_fault_id
    FROM settings
    CROSS JOIN repos
    CROSS JOIN change_facts ON repo_id = repos.id
    WHERE is_selected(repos.id) AND merged_us <= now_us
),

-- Large changes fail more, whoever wrote them.
usual AS MATERIALIZED (
    SELECT repo_id, year, class, avg(first_fault_id IS NOT NULL) AS expected_rate
    FROM followed
    WHERE is_settled
    GROUP BY repo_id, year, class
)

SELECT
    change_id, repo_id, landing, merged_us, size, is_settled,
    iif(is_settled, first_fault_id IS NOT NULL, NULL) AS failed,
    iif(is_settled, expected_rate, NULL) AS expected_rate,
    first_fault_id
FROM followed
LEFT JOIN usual USING (repo_id, year, class);
