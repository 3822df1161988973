-- version: 1
-- The approvals, requests for changes and bots' levels that do not count, and why. One row for each.
SELECT pull_id, reviewer, ignored_because AS reason
FROM pull_verdicts
WHERE ignored_because IS NOT NULL;
