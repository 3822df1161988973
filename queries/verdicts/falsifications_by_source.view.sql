-- version: 2
-- How many verdicts were found wrong in each way: by walkback, by a predicate or by a person. One row per way.
SELECT via, count(*) AS falsified
FROM (SELECT via FROM falsifications LIMIT -1) -- on its own, the subquery skips the joins that it does not need
GROUP BY via
ORDER BY falsified DESC, via;
