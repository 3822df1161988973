-- version: 1
-- The numbers by which a commit may be a pull request's: its own, or else those that its message closes. Issues and pull
-- requests share their numbers, so that of a stored pull request is no issue's. One row per commit and number.
SELECT commit_id, pull_request AS number, 1 AS is_own FROM commit_titles WHERE pull_request IS NOT NULL
UNION ALL
SELECT commit_id, CAST(value AS INTEGER), 0
FROM commit_trailers CROSS JOIN commit_titles USING (commit_id)
WHERE kind = 'closes' AND pull_request IS NULL;
