-- version: 2
-- Sets up the reconciliation of ledger :ledger_id. `windows` has one row per repository,
-- `candidate_fixes` one per fix to consider, and `findings` will have one per refuted verdict and rule.
DROP TABLE IF EXISTS temp.windows;
DROP TABLE IF EXISTS temp.candidate_fixes;
DROP TABLE IF EXISTS temp.findings;

CREATE TEMP TABLE windows AS
SELECT
    :ledger_id AS ledger_id,
    repos.id AS repo_id,
    CASE
        WHEN :lookback_days > 0 THEN now_us - days_us(:lookback_days)
        WHEN :lookback_days = 0 OR watches.repo_id IS NULL THEN -9000000000000000000
        -- Catch up: the usual days, stretched to the last run and to whatever has arrived late since.
        -- If the repository reads differently now, all of its commits are new.
        ELSE min(
            now_us - days_us(catch_up_days),
            watches.until_us,
            coalesce((
                SELECT min(committed_us) FROM commit_rows
                WHERE id > iif(watches.repo_revision = repos.revision, watches.last_commit_id, 0) AND +repo_id = repos.id
            ), now_us),
            coalesce((
                SELECT min(made_us)
                FROM verdict_rows
                CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
                WHERE verdict_rows.event_id > watches.last_event_id AND verdict_profiles.ledger_id = :ledger_id
            ), now_us))
    END AS from_us,
    now_us AS until_us
FROM repos
CROSS JOIN settings
LEFT JOIN watches ON watches.ledger_id = :ledger_id AND watches.repo_id = repos.id;

CREATE TEMP TABLE candidate_fixes AS
SELECT
    windows.ledger_id,
    fix_commits.repo_id,
    fix_commits.commit_id,
    fix_commits.hash,
    fix_commits.committed_us,
    fix_commits.landing,
    fix_commits.size,
    fix_commits.size > cross_cut_thresholds.threshold AS is_cross_cut,
    fix_commits.committed_us BETWEEN windows.from_us AND windows.until_us AS is_in_window
FROM fix_commits
JOIN windows ON windows.repo_id = fix_commits.repo_id
JOIN cross_cut_thresholds ON cross_cut_thresholds.repo_id = fix_commits.repo_id
WHERE is_in_window OR fix_commits.issue IS NOT NULL;

CREATE TEMP TABLE findings (
    id           INTEGER PRIMARY KEY,
    via          TEXT NOT NULL,
    verdict_id   INTEGER NOT NULL,
    commit_id    INTEGER NOT NULL,
    commit_hash  TEXT NOT NULL,
    confidence   TEXT NOT NULL,
    is_cross_cut INTEGER NOT NULL,
    chain        TEXT, -- of evidence, from the verdict to the commit
    UNIQUE (verdict_id, via)
);
CREATE INDEX temp.findings_by_commit ON findings (commit_hash);
