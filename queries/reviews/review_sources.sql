-- version: 1
-- What there is to draw reviews from. One row.
SELECT
    EXISTS (SELECT 1 FROM repos) AS has_repos,
    EXISTS (SELECT 1 FROM message_reviews) OR EXISTS (SELECT 1 FROM pull_rows) OR EXISTS (SELECT 1 FROM commit_trailers WHERE kind = 'reviewer')
        OR EXISTS (SELECT 1 FROM verdict_rows) AS has_reviews,
    EXISTS (SELECT 1 FROM verdict_rows LIMIT 1 OFFSET (SELECT most_verdicts_aside FROM settings)) AS has_many_verdicts;
