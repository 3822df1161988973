-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- Each reviewer's word on each change, in commit messages and pull requests. A commit message beats the pull request,
-- whose text can be edited later, and within each the last word counts. A known bot's score beats its approval, which goes
-- under its login, so `speaker` is the bot for both. One row per change and speaker.
WITH commits AS MATERIALIZED (
    SELECT repo_id, landing, id, parent_count, author_name, author_email FROM due_changes CROSS JOIN commit_rows USING (repo_id, landing)
),

approvals AS (
    SELECT commits.*, value AS email, proper_name(commits.repo_id, commit_trailers.name, value) AS reviewer
    FROM commits CROSS JOIN commit_trailers ON commit_id = id AND kind = 'reviewer'
),

due_pulls AS MATERIALIZED (SELECT repo_id, landing, pull_id FROM due_changes CROSS JOIN pull_changes USING (repo_id, landing) WHERE is_last),

said (repo_id, landing, pull_id, reviewer, level, risk, origin, rank, said_order) AS (
    SELECT repo_id, landing, NULL, reviewer, level, risk, 'commit message', 1, id FROM commits CROSS JOIN message_reviews ON commit_id = id
    UNION ALL
    SELECT repo_id, landing, NULL, reviewer, 'approved', 0, 'commit message', 2, id
    FROM approvals
    -- Approving one's own work is no review. A merge's author did not write it.
    WHERE parent_count > 1 OR email <> lower(author_email) AND reviewer <> proper_name(approvals.repo_id, author_name, author_email)
    UNION ALL
    SELECT repo_id, landing, pull_id, reviewer, level, risk, 'pull request', 3, merged_us
    FROM pull_reviews
    CROSS JOIN due_pulls USING (pull_id)
    CROSS JOIN pull_rows ON pull_rows.id = pull_id
    WHERE pull_reviews.pull_id IN (SELECT pull_id FROM due_pulls) -- so that no other's reviews are ranked
),

bots AS MATERIALIZED (SELECT lower(login) AS login, min(reviewer) AS bot FROM review_bots GROUP BY lower(login)),

ranked AS (
    SELECT
        said.*, coalesce(bot, reviewer) AS speaker,
        row_number() OVER (PARTITION BY repo_id, landing, coalesce(bot, reviewer) ORDER BY rank, said_order DESC, risk DESC, pull_id) AS place
    FROM said
    LEFT JOIN bots ON origin = 'pull request' AND login = lower(reviewer)
)

SELECT ranked.repo_id, ranked.landing, speaker, change.id AS change_id, pull_id, reviewer, level, risk, origin
FROM ranked
CROSS JOIN commit_rows AS change ON landed_as(change, ranked)
WHERE place = 1;
