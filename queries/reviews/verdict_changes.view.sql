-- version: 1
-- The change that each PASS or FAIL on code is about. The first of these decides: the commit that it names, on the
-- mainline, behind a merge or as a pull request's head; its pull request's number; the first change to a gated file soon
-- after it; the last such change just before it. One row per verdict that has a change.
WITH verdicts AS NOT MATERIALIZED (
    SELECT event_id AS verdict_id, made_us, commit_ref, pull_request, is_superseded, ledger_id, repo, skill, verdict, confidence
    FROM verdict_rows
    CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
    WHERE artifact_type = 'code' AND verdict IN ('PASS', 'FAIL') AND NOT is_backfilled
),

aliases AS MATERIALIZED (SELECT * FROM repo_aliases),

pulls AS MATERIALIZED (SELECT pull_id, change_id FROM pull_changes WHERE is_last),

numbered AS MATERIALIZED (
    SELECT repo_id, number, change_id, pull_id
    FROM pulls CROSS JOIN pull_rows ON pull_rows.id = pull_id CROSS JOIN commit_rows ON commit_rows.id = change_id
    UNION ALL
    SELECT merge.repo_id, pull_request, change.id, NULL
    FROM commit_titles CROSS JOIN commit_rows AS merge ON merge.id = commit_id CROSS JOIN commit_rows AS change ON landed_as(change, merge)
    WHERE pull_request IS NOT NULL
),

-- Each change to a gated file, with its neighbours in time, so that each verdict is looked at twice at most.
touches AS MATERIALIZED (
    SELECT
        path_id, repo_id, commit_rows.id AS change_id, landing, committed_us,
        max(committed_us - days_us(review_days), coalesce(lag(committed_us) OVER in_time + 1, 0)) AS from_us,
        min(committed_us + days_us(late_review_days), coalesce(lead(committed_us) OVER in_time, 9e18)) AS until_us
    FROM settings
    CROSS JOIN commit_rows
    CROSS JOIN commit_paths ON commit_id = commit_rows.id
    WHERE is_mainline AND EXISTS (SELECT 1 FROM verdict_paths WHERE verdict_paths.path_id = commit_paths.path_id)
    WINDOW in_time AS (PARTITION BY repo_id, path_id ORDER BY committed_us, landing)
),

-- A lower rank wins. Among files it grows with the seconds between, and then by the order of landing.
ties (verdict_id, change_id, pull_id, tied_by, rank) AS (
    SELECT verdict_id, change.id, NULL, 'commit', 1
    FROM verdicts CROSS JOIN commit_rows AS named ON abbreviates(commit_ref, named.hash) CROSS JOIN commit_rows AS change ON landed_as(change, named)
    WHERE commit_ref IS NOT NULL
    UNION ALL
    SELECT verdict_id, change_id, pull_id, 'commit', 2
    FROM verdicts CROSS JOIN pull_rows ON abbreviates(commit_ref, head_hash) JOIN pulls ON pull_id = pull_rows.id
    WHERE commit_ref IS NOT NULL
    UNION ALL
    SELECT verdict_id, change_id, pull_id, 'pull request', 3 + (pull_id IS NULL)
    FROM verdicts JOIN aliases ON name = repo JOIN numbered ON numbered.repo_id = aliases.repo_id AND number = pull_request
    WHERE pull_request IS NOT NULL
    UNION ALL
    SELECT verdicts.verdict_id, change_id, NULL, 'files', iif(gated.made_us <= committed_us,
        (1 << 60) + ((committed_us - gated.made_us) / 1000000 << 32) + landing,
        (2 << 60) + ((gated.made_us - committed_us) / 1000000 << 32) - landing)
    FROM touches
    CROSS JOIN verdict_paths AS gated ON gated.path_id = touches.path_id AND gated.made_us BETWEEN from_us AND until_us
    CROSS JOIN verdicts ON verdicts.verdict_id = gated.verdict_id
    WHERE (repo_id, repo) IN (SELECT repo_id, name FROM aliases)
)

SELECT
    verdict_id, change_id, pull_id, tied_by, made_us, is_superseded, ledger_id, skill, verdict, confidence,
    coalesce(made_us > committed_us + (SELECT days_us(late_review_days) FROM settings), 0) AS is_hindsight
FROM (SELECT verdict_id, change_id, pull_id, tied_by, min(rank) FROM ties GROUP BY verdict_id)
CROSS JOIN verdicts USING (verdict_id)
CROSS JOIN commit_rows ON commit_rows.id = change_id;
