-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- Each reviewer's word on each change, in commit messages and pull requests. A commit message beats the pull request,
-- whose text can be edited later, and within each the last word counts. A known bot's score beats its approval, which goes
-- under its login, so `speaker` is the bot for both. One row per change and speaker.
WITH commits AS MATERIALIZED (
    SELECT change_id, commit_rows.repo_id, id, parent_count, author_name, author_email
    FROM due_changes CROSS JOIN change_commits USING (repo_id, landing) CROSS JOIN commit_rows ON id = commit_id
),

approvals AS (
    SELECT commits.*, value AS email, proper_name(commits.repo_id, commit_trailers.name, value) AS reviewer
    FROM commits CROSS JOIN commit_trailers ON commit_id = id AND kind = 'reviewer'
),

due_pulls AS MATERIALIZED (SELECT change_id, pull_id, landed_us FROM due_changes CROSS JOIN pull_changes USING (repo_id, landing) WHERE is_last),

said (change_id, pull_id, reviewer, level, risk, reviewed_hash, origin, rank, said_order) AS (
    SELECT change_id, NULL, reviewer, level, risk, reviewed_hash, 'commit message', 1, id
    FROM commits CROSS JOIN message_reviews ON commit_id = id
    WHERE level IS NOT NULL
    UNION ALL
    SELECT change_id, NULL, reviewer, 'approved', 0, NULL, 'commit message', 2, id
    FROM approvals
    -- Approving one's own work is no review. A merge's author did not write it.
    WHERE parent_count > 1 OR email <> lower(author_email) AND reviewer <> proper_name(approvals.repo_id, author_name, author_email)
    UNION ALL
    SELECT change_id, pull_id, reviewer, level, risk, reviewed_hash, 'pull request', 3, landed_us
    FROM pull_reviews
    CROSS JOIN due_pulls USING (pull_id)
    WHERE pull_reviews.pull_id IN (SELECT pull_id FROM due_pulls) -- so that no other's reviews are ranked
),

bots AS MATERIALIZED (SELECT * FROM bot_logins),

ranked AS (
    SELECT
        said.*, coalesce(bot, reviewer) AS speaker,
        row_number() OVER (PARTITION BY change_id, coalesce(bot, reviewer) ORDER BY rank, said_order DESC, risk DESC, pull_id) AS place
    FROM said
    LEFT JOIN bots ON origin = 'pull request' AND login = lower(reviewer)
)

SELECT
    repo_id, landing, ranked.change_id, speaker, pull_id, reviewer, level, risk, origin,
    iif(reviewed_hash IS NULL, NULL, instr(coalesce(
        (SELECT max(head_hash) FROM pull_changes CROSS JOIN pull_rows ON id = pull_id WHERE change_id = ranked.change_id AND is_last),
        (SELECT parent_hash FROM commit_parents WHERE commit_id = ranked.change_id AND position = 2)), reviewed_hash) <> 1) AS is_stale
FROM ranked
CROSS JOIN change_commits ON commit_id = ranked.change_id
WHERE place = 1;
