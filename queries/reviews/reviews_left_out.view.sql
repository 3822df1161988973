-- version: 3
-- What could not be tied to a change, or is no review, and why. One row per kind and reason.
WITH bots AS MATERIALIZED (SELECT DISTINCT reviewer, bot FROM review_bots JOIN bot_logins ON bot_logins.login = lower(review_bots.login)),

unread AS (
    SELECT bot
    FROM (
        SELECT change_of(message_reviews.commit_id) AS change_id, reviewer, level FROM message_reviews
        UNION ALL
        SELECT change_id, reviewer, level
        FROM pull_summaries CROSS JOIN pull_changes USING (pull_id)
        WHERE is_last AND bot_applies(scope, pull_summaries.reviewer, pull_changes.repo_id)
    ) AS spoken
    JOIN bots USING (reviewer)
    GROUP BY change_id, bot
    HAVING count(level) = 0 AND NOT EXISTS (
        SELECT 1 FROM change_commits CROSS JOIN stated_reviews USING (repo_id, landing, change_id) WHERE commit_id = spoken.change_id AND speaker = bot)
),

left_out (what, reason) AS (
    SELECT 'pull request', CASE
        WHEN merged_us IS NULL THEN 'not merged'
        WHEN merge_hash IS NULL THEN 'no merge commit'
        WHEN EXISTS (SELECT 1 FROM repos WHERE is_pull_of(pull_rows, repos)) THEN 'its merge commit is not in the history that was read'
        ELSE 'from another repository'
    END
    FROM pull_rows
    WHERE id NOT IN (SELECT pull_id FROM pull_changes)
    UNION ALL
    SELECT 'pull request', 'by a deleted user, so only its reviews by others count' FROM pull_rows WHERE author IS NULL
    UNION ALL
    SELECT 'review', reason FROM pull_remarks_ignored WHERE reason <> 'not merged'
    UNION ALL
    SELECT 'review', 'by the author' FROM message_approvals WHERE is_by_author
    UNION ALL
    SELECT 'pull request', 'GitHub could not answer for it' FROM skipped_pulls
    UNION ALL
    SELECT 'review', 'by ' || bot || ', with no level that calib can read' FROM unread
    UNION ALL
    SELECT what, iif(is_outer, 'of a merge that only brings in other pull requests', 'of a shallow clone''s oldest commit')
    FROM (SELECT 'review' AS what, change_id FROM stated_reviews UNION ALL SELECT 'verdict', change_id FROM verdict_changes WHERE is_review) AS said
    CROSS JOIN change_commits ON commit_id = said.change_id
    WHERE said.change_id NOT IN (SELECT change_id FROM change_facts)
    UNION ALL
    SELECT 'verdict', CASE
        WHEN is_backfilled THEN 'backfilled'
        WHEN profiles.confidence NOT BETWEEN 0 AND 1 THEN 'confidence outside 0..1'
        WHEN verdict_id IS NOT NULL THEN 'given after the merge'
        WHEN repo NOT IN (SELECT name FROM repo_aliases) THEN 'its repository is not ingested'
        ELSE 'no change has its commit, its pull request or, near its time, its files'
    END
    FROM verdict_rows
    CROSS JOIN verdict_profiles AS profiles ON profiles.id = profile_id
    LEFT JOIN verdict_changes ON verdict_id = event_id
    WHERE artifact_type = 'code' AND profiles.verdict IN ('PASS', 'FAIL') AND NOT is_superseded AND is_review IS NOT 1
)

SELECT what, reason, count(*) AS count FROM left_out GROUP BY what, reason ORDER BY what, count DESC, reason;
