-- version: 1
-- How verdicts came to be falsified. One row per way.
SELECT via, count(*) AS falsified FROM falsifications GROUP BY via ORDER BY falsified DESC, via;
