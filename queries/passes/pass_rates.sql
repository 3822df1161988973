-- version: 1
-- Adds a 95% Wilson interval to each false-positive rate of pass_cohorts. One row per group of passes.
SELECT *, wilson_low(false_positives, reconciled) AS rate_low, wilson_high(false_positives, reconciled) AS rate_high
FROM pass_cohorts;
