-- version: 1
-- The pull requests that a fetch skipped, and the review patterns of a team's file that are unfit or have found nothing.
-- One row per warning.
SELECT printf('%s: pull request #%d was skipped: %s. Each `calib ingest` asks for it again', path, number, reason) AS warning
FROM skipped_pulls CROSS JOIN source_rows ON id = repo_id
WHERE options ->> 'pulls'

UNION ALL

SELECT
    path || '/.calib.json: review-patterns.' || reviewer || ': '
        || coalesce(nullif(problem, ''), 'it matches no commit message and no stored pull request; check it, or run `calib ingest --pulls`')
FROM team_review_patterns AS given
CROSS JOIN source_rows ON id = repo_id
WHERE problem <> '' OR (repo_id, reviewer) IN (SELECT repo_id, reviewer FROM team_review_bots)
    AND NOT EXISTS (SELECT 1 FROM message_reviews CROSS JOIN commit_rows ON id = commit_id WHERE (repo_id, reviewer) = (given.repo_id, given.reviewer))
    AND NOT EXISTS (SELECT 1 FROM pull_summaries WHERE (scope, reviewer) = (given.repo_id, given.reviewer) AND level IS NOT NULL);
