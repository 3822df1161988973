-- version: 1
-- Whether a branch of the run's one repository may be merged unseen, by the record of its class. It adds :code_lines to code and takes :removed_lines
-- from it. The greatest :substance of its files is null if it cannot be measured. With :is_barred it goes to review whatever its record. One row.
WITH branch AS MATERIALIZED (SELECT class_of(:code_lines, :substance) AS class WHERE :substance IS NOT NULL),

record AS MATERIALIZED (
    SELECT
        branch.class, :code_lines AS code_lines, coalesce(similar, 0) AS similar, coalesce(failed, 0) AS failed,
        :removed_lines > most_removed_lines AS removes_much
    FROM settings CROSS JOIN branch LEFT JOIN class_records ON class_records.class = branch.class
)

SELECT
    class,
    code_lines,
    similar,
    failed,
    1.0 * failed / similar AS failure_rate,
    wilson_low(failed, similar) AS failure_rate_low,
    wilson_high(failed, similar) AS failure_rate_high,
    CASE WHEN max_failure IS NULL THEN NULL WHEN NOT (:is_barred OR removes_much) AND may_pass(failed, similar) THEN 'pass' ELSE 'review' END AS decision,
    coalesce(is_long_enough(similar), 0) AS is_long_enough,
    coalesce(removes_much, 0) AS removes_much
FROM settings LEFT JOIN record;
