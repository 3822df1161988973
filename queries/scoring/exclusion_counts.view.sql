-- version: 1
-- How many of the selected records were left out of the score. One row per source and reason.
SELECT source, reason, sum(n) AS left_out
FROM selection
WHERE reason IS NOT NULL
GROUP BY source, reason
ORDER BY source, left_out DESC, reason;
