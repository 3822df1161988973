-- version: 1
-- pass_cohorts with a 95% Wilson interval on each rate. One row per cohort or grader.
SELECT *, wilson_low(false_positives, reconciled) AS rate_low, wilson_high(false_positives, reconciled) AS rate_high
FROM pass_cohorts;
