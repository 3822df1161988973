-- version: 3
-- Sets up the tables for reconciling ledger :ledger_id, after the step fixes_gather. `windows` has one row per
-- repository, with the period to take commits from. `candidate_fixes` has one per fix in those periods, and
-- `findings` will have one per refuted verdict and rule.
DROP TABLE IF EXISTS temp.repo_projects;
DROP TABLE IF EXISTS temp.windows;
DROP TABLE IF EXISTS temp.candidate_fixes;
DROP TABLE IF EXISTS temp.findings;

-- The names in this ledger that can mean each repository.
CREATE TEMP TABLE repo_projects (repo_id INTEGER, project_id INTEGER, name TEXT, PRIMARY KEY (repo_id, project_id)) WITHOUT ROWID;
INSERT INTO repo_projects
SELECT repo_aliases.repo_id, verdict_projects.id, verdict_projects.repo
FROM repo_aliases
CROSS JOIN verdict_projects ON verdict_projects.ledger_id = :ledger_id AND verdict_projects.repo = repo_aliases.name;

CREATE TEMP TABLE windows AS
-- The oldest verdict that has arrived since a run, or that another machine has logged a line about.
WITH late_verdicts AS MATERIALIZED (
    SELECT last_event_id, (
        SELECT min(made_us) FROM (
            SELECT made_us
            FROM verdict_rows
            CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
            WHERE verdict_rows.event_id > last_event_id AND verdict_profiles.ledger_id = :ledger_id
            UNION ALL
            SELECT made_us
            FROM falsification_rows
            CROSS JOIN verdict_keys ON verdict_keys.hash = falsification_rows.hash AND verdict_keys.ledger_id = :ledger_id
            CROSS JOIN verdict_rows ON verdict_rows.event_id = verdict_keys.verdict_id
            WHERE falsification_rows.event_id > last_event_id AND +falsification_rows.ledger_id = :ledger_id
        )
    ) AS made_us
    FROM (SELECT DISTINCT last_event_id FROM watches WHERE ledger_id = :ledger_id)
)

SELECT
    :ledger_id AS ledger_id,
    repos.id AS repo_id,
    CASE
        WHEN :lookback_days IS NOT NULL OR watches.repo_id IS NULL THEN lookback_start(:lookback_days)
        -- Catch up: the usual days, stretched to the last run and to whatever has arrived late since.
        -- If the repository reads differently now, all of its commits are new.
        ELSE min(
            now_us - days_us(catch_up_days),
            watches.until_us,
            coalesce((
                SELECT min(committed_us) FROM commit_rows
                WHERE id > iif(watches.repo_revision = repos.revision, watches.last_commit_id, 0) AND +repo_id = repos.id
            ), now_us),
            coalesce(late_verdicts.made_us, now_us))
    END AS from_us,
    now_us AS until_us
FROM repos
CROSS JOIN settings
LEFT JOIN watches ON watches.ledger_id = :ledger_id AND watches.repo_id = repos.id
LEFT JOIN late_verdicts ON late_verdicts.last_event_id = watches.last_event_id
-- With several ledgers, each looks only at the repositories that it names, or the work would be their product.
WHERE repos.id IN (SELECT repo_id FROM repo_projects)
    OR NOT EXISTS (SELECT 1 FROM source_rows WHERE kind = 'ledger' AND id <> :ledger_id);

CREATE TEMP TABLE candidate_fixes AS
SELECT windows.ledger_id, known_fixes.*
FROM windows
CROSS JOIN known_fixes ON known_fixes.repo_id = windows.repo_id
WHERE known_fixes.committed_us BETWEEN windows.from_us AND windows.until_us OR known_fixes.issue IS NOT NULL;

CREATE TEMP TABLE findings (
    id           INTEGER PRIMARY KEY,
    via          TEXT NOT NULL,
    verdict_id   INTEGER NOT NULL,
    commit_id    INTEGER NOT NULL,
    commit_hash  TEXT NOT NULL,
    confidence   TEXT NOT NULL,
    is_cross_cut INTEGER NOT NULL,
    fix_key      TEXT,
    UNIQUE (verdict_id, via)
);
CREATE INDEX temp.findings_by_commit ON findings (commit_hash);
