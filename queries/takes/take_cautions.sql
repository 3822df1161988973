-- version: 3
-- Sentences that warn when the scorecard rests on few takes, or on many that were only partly right or could not
-- be decided, or when lines were left out. One row per warning.
WITH card AS MATERIALIZED (SELECT * FROM take_scorecard, settings)

SELECT printf('A small sample: %d resolved, of the %d that steady figures need.', resolved, fewest_steady_takes) AS caution
FROM card WHERE resolved > 0 AND resolved < fewest_steady_takes
UNION ALL
SELECT printf('%.0f%% of the resolved takes are partial, which suggests loosely worded claims.', 100 * partial_rate)
FROM card WHERE partial_rate > most_partial_rate
UNION ALL
SELECT printf('%.0f%% of the graded takes are unresolvable, so the evidence is thin.', 100 * unresolvable_rate)
FROM card WHERE unresolvable_rate > most_unresolvable_rate
UNION ALL
SELECT printf('Lines that could not be read as takes are left out: %d. `calib status --problems` lists them.', count(*))
FROM problems
WHERE is_set_aside AND source_id IN (SELECT id FROM source_rows WHERE kind IN ('takes', 'pages'))
HAVING count(*) > 0;
