-- version: 2
-- The skills that score badly enough, over enough verdicts, for `calib advisory` to warn of them. :rolling is
-- the text of a brier-rolling.json. One row per skill.
WITH scores AS (
    SELECT key AS skill, value ->> 'n' AS n, value ->> 'brier' AS brier
    FROM json_each(:rolling)
    WHERE type = 'object'
)

SELECT skill, CAST(n AS INTEGER) AS n, brier
FROM scores, settings
WHERE typeof(n) IN ('integer', 'real') AND typeof(brier) IN ('integer', 'real')
    AND n >= fewest_forecasts AND round(brier, 12) > miscalibrated_above
ORDER BY skill;
