-- version: 1
-- Each reviewer's word on each change. A commit message beats the pull request, whose text can be edited later, and
-- within each the last word counts. A ledger's risk is how likely its verdict makes a failure. One row per change and reviewer.
WITH said (commit_id, pull_id, reviewer, level, risk, origin, rank, said_us) AS (
    SELECT commit_id, NULL, reviewer, level, risk, 'commit message', 1, commit_id FROM message_reviews
    UNION ALL
    SELECT id, NULL, reviewer, 'approved', 0, 'commit message', 2, id
    FROM (
        SELECT commit_rows.*, value, proper_name(commit_rows.repo_id, commit_trailers.name, value) AS reviewer
        FROM commit_trailers CROSS JOIN commit_rows ON id = commit_id
        WHERE kind = 'reviewer'
    ) AS approved
    -- Approving one's own work is no review. A merge's author did not write it.
    WHERE parent_count > 1 OR value <> lower(author_email) AND reviewer <> proper_name(approved.repo_id, author_name, author_email)
    UNION ALL
    SELECT change_id, pull_id, reviewer, level, risk, 'pull request', 3, merged_us
    FROM (SELECT * FROM pull_reviews LIMIT -1)
    JOIN (SELECT * FROM pull_changes WHERE is_last LIMIT -1) USING (pull_id)
    CROSS JOIN pull_rows ON pull_rows.id = pull_id
    UNION ALL
    SELECT
        change_id, pull_id, skill, verdict || coalesce(' ' || confidence, ''),
        round(iif(verdict = 'FAIL', coalesce(confidence, 1), 1 - coalesce(confidence, 1)), 12), 'ledger', 4, made_us
    FROM verdict_changes
    WHERE NOT is_superseded AND NOT is_hindsight AND coalesce(confidence, 1) BETWEEN 0 AND 1
        AND coalesce(made_us, 0) <= (SELECT now_us FROM settings)
),

bots AS MATERIALIZED (SELECT lower(login) AS login, min(reviewer) AS bot FROM review_bots GROUP BY lower(login)),

ranked AS (
    SELECT
        change.id AS change_id, change.repo_id, change.landing, pull_id, reviewer, level, risk, origin,
        -- A bot's score beats its approval, which goes under its login.
        row_number() OVER (PARTITION BY change.id, coalesce(bot, reviewer) ORDER BY rank, said_us DESC, risk DESC) AS place
    FROM said
    CROSS JOIN commit_rows AS own ON own.id = commit_id
    CROSS JOIN commit_rows AS change ON landed_as(change, own)
    LEFT JOIN bots ON origin = 'pull request' AND login = lower(reviewer)
)

SELECT change_id, repo_id, landing, pull_id, reviewer, level, risk, origin FROM ranked WHERE place = 1;
