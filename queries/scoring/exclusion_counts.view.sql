-- version: 2
-- How many records were left out of the score. One row per source and reason.
SELECT source, reason, count(*) AS left_out
FROM exclusions
GROUP BY source, reason
ORDER BY source, left_out DESC, reason;
