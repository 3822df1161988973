-- version: 1
-- What should temper a reading of take_scorecard, at gbrain's thresholds. One row per caution.
WITH card AS MATERIALIZED (SELECT * FROM take_scorecard)

SELECT 'A small sample: ' || resolved || ' resolved, of the 100 that steady figures need.' AS caution
FROM card WHERE resolved BETWEEN 1 AND 99
UNION ALL
SELECT printf('%.0f%% of the resolved takes are partial, which suggests loosely worded claims.', 100 * partial_rate)
FROM card WHERE partial_rate > 0.2
UNION ALL
SELECT printf('%.0f%% of the graded takes are unresolvable, so the evidence is thin.', 100 * unresolvable_rate)
FROM card WHERE unresolvable_rate > 0.3;
