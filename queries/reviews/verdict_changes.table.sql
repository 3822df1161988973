-- version: 3
-- refills: verdict_id IN stale_verdicts
-- The change that each PASS or FAIL on code is about. The first of these decides: the commit that it names, on the
-- mainline, behind a merge or as a pull request's head; its pull request's number; the first change to a gated file soon
-- after it; the last such change just before it. Files do not tie a verdict on a pull request that was abandoned.
-- `risk` is how likely the verdict makes a failure. `is_amended` says whether work was added after it, and is null where
-- the history does not show that. One row per verdict that has a change.
WITH due AS NOT MATERIALIZED (SELECT verdict_rows.* FROM due_verdicts CROSS JOIN verdict_rows ON event_id = verdict_id),

naming AS MATERIALIZED (
    SELECT event_id AS verdict_id, commit_ref, pull_request, repo
    FROM due CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
    WHERE commit_ref IS NOT NULL OR pull_request IS NOT NULL
),

aliases AS MATERIALIZED (SELECT * FROM repo_aliases),

period AS MATERIALIZED (SELECT min(made_us) AS first_us, max(made_us) AS last_us FROM due),

-- Each change to a file, with its neighbours in time, so that each verdict on the file is looked at twice at most.
touches AS MATERIALIZED (
    SELECT
        path_id, repo_id, change_id, merged_us,
        max(first_us, merged_us - days_us(review_days), coalesce(lag(merged_us) OVER in_time + 1, 0)) AS from_us,
        min(last_us, merged_us + days_us(late_review_days), coalesce(lead(merged_us) OVER in_time, 9e18)) AS until_us
    FROM settings, period
    CROSS JOIN repos
    CROSS JOIN change_commits ON repo_id = repos.id
        AND merged_us BETWEEN first_us - days_us(late_review_days) AND last_us + days_us(review_days)
    CROSS JOIN commit_paths USING (commit_id)
    WHERE is_content
    WINDOW in_time AS (PARTITION BY repo_id, path_id ORDER BY merged_us, change_id)
),

abandoned AS MATERIALIZED (
    SELECT verdict_id
    FROM naming CROSS JOIN pull_rows ON number = pull_request CROSS JOIN aliases ON aliases.name = repo CROSS JOIN repos ON repos.id = repo_id
    WHERE merged_us IS NULL AND is_pull_of(pull_rows, repos)
),

projects AS MATERIALIZED (SELECT repo_id, id AS project_id FROM verdict_projects JOIN aliases ON name = repo),

-- The lowest rank wins: first the way of tying, then among files the seconds between, and then the order of landing.
ties (verdict_id, change_id, pull_id, rank) AS (
    -- With its number, the last commit of a pull request that was rebased stands for them all.
    SELECT verdict_id, change_id, (
        SELECT pull_id FROM pull_changes CROSS JOIN pull_rows AS own ON own.id = pull_id
        WHERE pull_changes.change_id = change_commits.change_id AND is_last AND number = naming.pull_request
    ), (1 << 60) + change_id
    FROM naming CROSS JOIN commit_rows ON abbreviates(commit_ref, hash) CROSS JOIN change_commits ON commit_id = id
    UNION ALL
    SELECT verdict_id, change_id, pull_id, (2 << 60) + change_id
    FROM naming CROSS JOIN pull_rows ON abbreviates(commit_ref, head_hash) CROSS JOIN pull_changes ON pull_id = id AND is_last
    UNION ALL
    SELECT verdict_id, change_id, pull_id, (3 << 60) + change_id
    FROM naming CROSS JOIN pull_rows ON number = pull_request CROSS JOIN pull_changes ON pull_id = id AND is_last
    WHERE (+repo_id, repo) IN aliases
    UNION ALL
    SELECT verdict_id, change_id, NULL, (4 << 60) + change_id
    FROM naming CROSS JOIN commit_titles USING (pull_request) CROSS JOIN change_commits USING (commit_id)
    WHERE (+repo_id, repo) IN aliases
    UNION ALL
    SELECT verdict_id, change_id, NULL, iif(made_us <= merged_us,
        (5 << 60) + ((merged_us - made_us) / 1000000 << 32) + change_id,
        (6 << 60) + ((made_us - merged_us) / 1000000 + 1 << 32) - change_id)
    FROM touches
    CROSS JOIN projects USING (repo_id)
    CROSS JOIN verdict_paths USING (project_id, path_id)
    WHERE made_us BETWEEN from_us AND until_us AND +verdict_id IN due_verdicts AND +verdict_id NOT IN abandoned
),

-- The other columns come from the row that has the minimum.
best AS (SELECT verdict_id, change_id, pull_id, min(rank) >> 60 AS way FROM ties GROUP BY verdict_id)

SELECT
    change.repo_id,
    change.landing,
    change.change_id,
    skill,
    coalesce(made_us, 0) AS said_us,
    verdict_id,
    pull_id,
    CASE WHEN way <= 2 THEN 'commit' WHEN way <= 4 THEN 'pull request' ELSE 'files' END AS tied_by,
    ledger_id,
    verdict,
    confidence,
    round(iif(verdict = 'FAIL', coalesce(confidence, 1), 1 - coalesce(confidence, 1)), 12) AS risk,
    -- What is said long after the merge is hindsight.
    NOT is_superseded AND coalesce(confidence, 1) BETWEEN 0 AND 1
        AND coalesce(made_us <= change.merged_us + (SELECT days_us(late_review_days) FROM settings), 1) AS is_review,
    names_change,
    change.merged_us,
    CASE
        WHEN way = 1 THEN EXISTS (
            SELECT 1 FROM change_commits AS parts CROSS JOIN commit_rows AS part ON part.id = parts.commit_id
            WHERE in_change(parts, change) AND part.id > commit_named(commit_ref) AND part.parent_count < 2
        ) OR EXISTS (SELECT 1 FROM pull_changes WHERE change_id = best.change_id AND NOT is_last)
        WHEN way = 2 THEN 0
        WHEN way > 4 THEN NULL
        -- The commit that it names is neither the head nor behind the merge.
        WHEN commit_ref IS NOT NULL AND (
            (SELECT head_hash FROM pull_rows WHERE id = pull_id) IS NOT NULL OR (SELECT parent_count FROM commit_rows WHERE id = best.change_id) > 1
        ) THEN 1
        WHEN EXISTS (
            SELECT 1 FROM change_commits AS parts CROSS JOIN commit_rows AS part ON part.id = parts.commit_id
            WHERE in_change(parts, change) AND part.id <> best.change_id AND part.parent_count < 2 AND part.authored_us > made_us
        ) OR EXISTS (SELECT 1 FROM pull_commits WHERE pull_commits.pull_id = best.pull_id AND authored_us > made_us) THEN 1
        -- A rebase keeps the time when each commit was written, and a squash does not.
        WHEN (
            SELECT count(*) > 1 AND max(authored_us) > made_us
            FROM pull_changes AS parts CROSS JOIN commit_rows AS part ON part.id = parts.change_id
            WHERE parts.pull_id = best.pull_id
        ) THEN 1
    END AS is_amended
FROM best
CROSS JOIN verdict_rows ON event_id = verdict_id
CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
CROSS JOIN change_commits AS change ON change.commit_id = best.change_id
WHERE artifact_type = 'code' AND verdict IN ('PASS', 'FAIL') AND NOT is_backfilled;
