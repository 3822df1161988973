-- version: 5
-- What became of each change, when every change is given the same time to fail. It is settled once the history is known
-- for that time after it landed, and `failed` is null until then. `expected_doubt` is the part of the expected rate that is wrong blames.
-- The run's period does not apply here, so that it does not move what is expected. One row per change.
WITH followed AS MATERIALIZED (
    SELECT
        change_id, repo_id, landing, merged_us, size, code_lines, year, class,
        has_settled(merged_us, known_us) AS is_settled,
        first_fault_of(change_facts.change_id) AS first_fault_id
    FROM settings
    CROSS JOIN repos
    CROSS JOIN change_facts ON repo_id = repos.id
    WHERE is_selected(repos.id) AND merged_us <= now_us
),

-- Changes that add more code fail more, whoever wrote them.
usual AS MATERIALIZED (
    SELECT followed.repo_id, year, class, avg(first_fault_id IS NOT NULL) AS expected_rate, total(1 - probability) / count(*) AS expected_doubt
    FROM followed LEFT JOIN blames ON blames.rowid = first_fault_id
    WHERE is_settled
    GROUP BY followed.repo_id, year, class
)

SELECT
    change_id, repo_id, landing, merged_us, size, code_lines, year, class, is_settled,
    iif(is_settled, first_fault_id IS NOT NULL, NULL) AS failed,
    iif(is_settled, expected_rate, NULL) AS expected_rate,
    iif(is_settled, expected_doubt, NULL) AS expected_doubt,
    first_fault_id
FROM followed
LEFT JOIN usual USING (repo_id, year, class);
