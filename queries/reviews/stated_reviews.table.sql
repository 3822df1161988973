-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- Each reviewer's word on each change, in commit messages and pull requests. A commit message beats the pull request,
-- whose text can be edited later, and within each the last word counts. A known bot's score beats its approval, which goes
-- under its login, so `speaker` is the bot for both. One row per change and speaker.
WITH commits AS MATERIALIZED (SELECT change_id, commit_id FROM due_changes CROSS JOIN change_commits USING (repo_id, landing)),

due_pulls AS MATERIALIZED (SELECT change_id, pull_id, landed_us FROM due_changes CROSS JOIN pull_changes USING (repo_id, landing) WHERE is_last),

said (change_id, pull_id, reviewer, level, risk, reviewed_hash, origin, rank, said_order) AS (
    SELECT change_id, NULL, reviewer, level, risk, reviewed_hash, 'commit message', 1, commit_id
    FROM commits CROSS JOIN message_reviews USING (commit_id)
    WHERE level IS NOT NULL
    UNION ALL
    SELECT change_id, NULL, reviewer, 'approved', 0, NULL, 'commit message', 2, commit_id
    FROM commits CROSS JOIN message_approvals USING (commit_id)
    WHERE NOT is_by_author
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
