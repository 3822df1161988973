-- version: 1
-- Counts how many of Stella's passing verdicts were wrong. One row for each of five groups, even an empty one:
-- the deterministic passes, the unproven ones, and the unproven ones again by who graded them.
WITH groups (rank, cohort, grader) AS (
    VALUES (1, 'unproven', NULL), (2, 'deterministic', NULL),
        (3, 'unproven', 'self_graded'), (4, 'unproven', 'independent'), (5, 'unproven', 'unknown')
),

counted AS (
    SELECT
        rank,
        coalesce(groups.grader, groups.cohort) AS name,
        groups.grader IS NOT NULL AS is_grader,
        count(passes.outcome) AS passes,
        count(passes.evidence) AS reconciled,
        count(*) FILTER (WHERE outcome = 'false positive') AS false_positives,
        count(*) FILTER (WHERE evidence = 'revert') AS reverted,
        count(*) FILTER (WHERE is_settled_late) AS settled_late,
        count(*) FILTER (WHERE is_uncorroborated) AS standing_alone
    FROM groups
    LEFT JOIN passes ON passes.cohort = groups.cohort AND passes.grader = coalesce(groups.grader, passes.grader)
    GROUP BY rank
)

SELECT
    name, is_grader, passes, reconciled, false_positives,
    1.0 * false_positives / nullif(reconciled, 0) AS false_positive_rate,
    reverted, settled_late, standing_alone
FROM counted
ORDER BY rank;
