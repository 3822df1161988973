-- version: 3
-- How many verdicts were found wrong in each way: by walkback, by a predicate or by a person. One row per way.
SELECT via, count(*) AS falsified
FROM falsifications
GROUP BY via
ORDER BY falsified DESC, via;
