-- version: 2
-- What could not be tied to a change, or is no review, and why. One row per kind and reason.
WITH left_out (what, reason) AS (
    SELECT 'pull request', CASE
        WHEN merged_us IS NULL THEN 'not merged'
        WHEN merge_hash IS NULL THEN 'no merge commit'
        WHEN EXISTS (
            SELECT 1 FROM repos
            WHERE iif(web_url IS NULL, repo_slug LIKE '%/' || name, web_url LIKE '%/' || repo_slug)
        ) THEN 'its merge commit is not in the history that was read'
        ELSE 'from another repository'
    END
    FROM pull_rows
    WHERE id NOT IN (SELECT pull_id FROM pull_changes)
    UNION ALL
    SELECT 'pull request', 'by a deleted user, so only its reviews by others count' FROM pull_rows WHERE author IS NULL
    UNION ALL
    SELECT 'review', reason FROM pull_remarks_ignored WHERE reason <> 'not merged'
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
