-- version: 2
-- Each unspent fix, oldest first, blames the earliest open verdict that gated one of its files.
-- Adds one row to `findings` per blamed verdict.
--
-- The rule is greedy, so no single query can state it: a trigger takes the fixes one at a time.
-- Verdicts only ever close during a run, so each path keeps a cursor at its earliest open one,
-- and a hot file is walked once rather than once per fix.
DROP TABLE IF EXISTS temp.path_cursors;
DROP VIEW IF EXISTS temp.walkback_feed;

CREATE TEMP TABLE path_cursors (
    repo_id    INTEGER,
    path_id    INTEGER,
    made_us    INTEGER, -- null once the path has no open verdict left
    verdict_id INTEGER,
    PRIMARY KEY (repo_id, path_id)
) WITHOUT ROWID;

CREATE TEMP VIEW walkback_feed AS
SELECT ledger_id, repo_id, commit_id, hash, committed_us, size, is_cross_cut FROM candidate_fixes;

CREATE TEMP TRIGGER walkback INSTEAD OF INSERT ON walkback_feed
-- Two clones hold the same fix, and it blames once.
WHEN NOT EXISTS (SELECT 1 FROM findings WHERE commit_hash = NEW.hash)
BEGIN
    INSERT OR IGNORE INTO path_cursors
    SELECT NEW.repo_id, path_id, -9000000000000000000, 0 FROM commit_paths WHERE commit_id = NEW.commit_id;

    UPDATE path_cursors SET (made_us, verdict_id) = (
        SELECT verdict_paths.made_us, verdict_paths.verdict_id
        FROM verdict_paths
        WHERE verdict_paths.path_id = path_cursors.path_id
            AND (verdict_paths.made_us, verdict_paths.verdict_id) >= (path_cursors.made_us, path_cursors.verdict_id)
            AND NOT EXISTS (SELECT 1 FROM findings WHERE verdict_id = verdict_paths.verdict_id)
            AND (
                SELECT NOT is_backfilled AND NOT is_falsified
                FROM open_verdicts
                WHERE verdict_id = verdict_paths.verdict_id AND +ledger_id = NEW.ledger_id AND repo_id = NEW.repo_id
            )
        ORDER BY verdict_paths.made_us, verdict_paths.verdict_id
        LIMIT 1
    )
    WHERE repo_id = NEW.repo_id
        AND path_id IN (SELECT path_id FROM commit_paths WHERE commit_id = NEW.commit_id)
        AND made_us IS NOT NULL;

    INSERT INTO findings (via, verdict_id, commit_id, commit_hash, is_cross_cut, confidence)
    SELECT
        'walkback', verdict_id, NEW.commit_id, NEW.hash, NEW.is_cross_cut,
        CASE
            WHEN NEW.is_cross_cut OR NEW.size > sure_blame_files OR NEW.committed_us - made_us > days_us(likely_blame_days) THEN 'low'
            WHEN NEW.committed_us - made_us > days_us(sure_blame_days) THEN 'medium'
            ELSE 'high'
        END
    FROM settings
    CROSS JOIN commit_paths
    CROSS JOIN path_cursors ON path_cursors.repo_id = NEW.repo_id AND path_cursors.path_id = commit_paths.path_id
    WHERE commit_paths.commit_id = NEW.commit_id AND made_us < NEW.committed_us
    ORDER BY made_us, verdict_id
    LIMIT 1;
END;

WITH spent AS MATERIALIZED (
    SELECT lower(commit_ref) AS hash FROM walkback_lines WHERE +ledger_id = :ledger_id
),

rebased_away AS MATERIALIZED (
    SELECT author_name, author_email, authored_us, subject
    FROM repos
    CROSS JOIN commit_rows ON commit_rows.repo_id = repos.id AND commit_rows.landing IS NULL
    WHERE +commit_rows.hash IN spent
)

INSERT INTO walkback_feed
SELECT ledger_id, fixes.repo_id, commit_id, fixes.hash, fixes.committed_us, size, is_cross_cut
FROM candidate_fixes AS fixes
CROSS JOIN commit_rows ON commit_rows.id = fixes.commit_id
WHERE fixes.hash NOT IN spent
    AND (author_name, author_email, authored_us, subject) NOT IN rebased_away
ORDER BY fixes.committed_us, fixes.landing, fixes.commit_id;
