-- version: 3
-- Takes the fixes oldest first. Each that has blamed nobody yet blames the earliest verdict that came before
-- it, gated one of its files, and is not refuted already. Adds one row to `findings` per blamed verdict.
--
-- What one fix blames changes what the next can, so no single query can state the rule: a trigger takes the
-- fixes one at a time. Each path keeps a cursor at its earliest unrefuted verdict, which only moves forward,
-- so a file that every fix touches is walked once rather than once per fix.
DROP TABLE IF EXISTS temp.path_cursors;
DROP TABLE IF EXISTS temp.fresh_fixes;
DROP TABLE IF EXISTS temp.spent_keys;
DROP VIEW IF EXISTS temp.walkback_feed;

CREATE TEMP TABLE fresh_fixes AS
SELECT *
FROM candidate_fixes AS fixes
WHERE repo_id IN (SELECT repo_id FROM repo_projects) AND NOT EXISTS (
    SELECT 1 FROM walkback_lines
    WHERE ledger_id = :ledger_id AND commit_ref BETWEEN substr(fixes.hash, 1, 7) AND fixes.hash -- for the index
        AND abbreviates(commit_ref, fixes.hash));

-- The keys of fixes that have blamed, so that their rebased copies do not. One script can make the same
-- commit in several repositories, so a key holds only under the name of the repository where it blamed.
CREATE TEMP TABLE spent_keys (fix_key TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (fix_key, name)) WITHOUT ROWID;
INSERT OR IGNORE INTO spent_keys
SELECT
    -- Crucible's lines have no key, and nor do those of earlier releases.
    coalesce(
        walkback_lines.fix_key,
        (SELECT fix_key FROM known_fixes WHERE hash = commit_rows.hash),
        fix_key(author_name, author_email, authored_us, subject, 1),
        lost_commits.fix_key),
    coalesce(nullif(verdict_profiles.repo, 'unknown'), iif(source_rows.failure IS NULL, repos.name, NULL), 'unknown')
FROM walkback_lines
LEFT JOIN commit_rows ON abbreviates(walkback_lines.commit_ref, commit_rows.hash)
LEFT JOIN lost_commits ON abbreviates(walkback_lines.commit_ref, lost_commits.hash)
LEFT JOIN repos ON repos.id = coalesce(commit_rows.repo_id, lost_commits.repo_id)
LEFT JOIN source_rows ON source_rows.id = repos.id
LEFT JOIN verdict_keys ON verdict_keys.hash = walkback_lines.hash AND verdict_keys.ledger_id = :ledger_id
LEFT JOIN verdict_rows ON verdict_rows.event_id = verdict_keys.verdict_id
LEFT JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
WHERE walkback_lines.ledger_id = :ledger_id AND EXISTS (SELECT 1 FROM fresh_fixes)
    AND (walkback_lines.fix_key IS NULL OR walkback_lines.fix_key IN (SELECT fix_key FROM fresh_fixes));

CREATE TEMP TABLE path_cursors (
    project_id INTEGER,
    path_id    INTEGER,
    made_us    INTEGER, -- null once the path has no verdict left to blame
    verdict_id INTEGER,
    PRIMARY KEY (project_id, path_id)
) WITHOUT ROWID;

CREATE TEMP VIEW walkback_feed AS
SELECT repo_id, commit_id, hash, fix_key, committed_us, size, is_cross_cut FROM fresh_fixes;

CREATE TEMP TRIGGER walkback INSTEAD OF INSERT ON walkback_feed
-- Two clones hold the same fix, perhaps rebased, and it blames once.
WHEN NOT EXISTS (SELECT 1 FROM findings WHERE commit_hash = NEW.hash)
    AND NOT EXISTS (
        SELECT 1 FROM spent_keys
        WHERE fix_key = NEW.fix_key
            AND (name = 'unknown' OR EXISTS (SELECT 1 FROM repo_names WHERE repo_id = NEW.repo_id AND name = spent_keys.name)))
BEGIN
    INSERT OR IGNORE INTO path_cursors
    SELECT project_id, path_id, -9000000000000000000, 0
    FROM repo_projects
    CROSS JOIN commit_paths
    WHERE repo_id = NEW.repo_id AND commit_id = NEW.commit_id;

    UPDATE path_cursors SET (made_us, verdict_id) = (
        SELECT verdict_paths.made_us, verdict_paths.verdict_id
        FROM verdict_paths
        WHERE verdict_paths.project_id = path_cursors.project_id AND verdict_paths.path_id = path_cursors.path_id
            AND (verdict_paths.made_us, verdict_paths.verdict_id) >= (path_cursors.made_us, path_cursors.verdict_id)
            AND NOT EXISTS (SELECT 1 FROM findings WHERE verdict_id = verdict_paths.verdict_id)
            AND (SELECT NOT is_backfilled AND NOT is_falsified FROM refutable_verdicts WHERE verdict_id = verdict_paths.verdict_id)
        ORDER BY verdict_paths.made_us, verdict_paths.verdict_id
        LIMIT 1
    )
    WHERE project_id IN (SELECT project_id FROM repo_projects WHERE repo_id = NEW.repo_id)
        AND path_id IN (SELECT path_id FROM commit_paths WHERE commit_id = NEW.commit_id)
        AND made_us IS NOT NULL;

    INSERT INTO findings (via, verdict_id, commit_id, commit_hash, fix_key, is_cross_cut, confidence)
    SELECT
        'walkback', verdict_id, NEW.commit_id, NEW.hash, NEW.fix_key, NEW.is_cross_cut,
        CASE
            WHEN NEW.is_cross_cut OR NEW.size > sure_blame_files OR NEW.committed_us - made_us > days_us(likely_blame_days) THEN 'low'
            WHEN NEW.committed_us - made_us > days_us(sure_blame_days) THEN 'medium'
            ELSE 'high'
        END
    FROM settings
    CROSS JOIN repo_projects
    CROSS JOIN commit_paths
    CROSS JOIN path_cursors ON path_cursors.project_id = repo_projects.project_id AND path_cursors.path_id = commit_paths.path_id
    WHERE repo_projects.repo_id = NEW.repo_id AND commit_paths.commit_id = NEW.commit_id AND made_us < NEW.committed_us
    ORDER BY made_us, verdict_id
    LIMIT 1;

    INSERT OR IGNORE INTO spent_keys
    SELECT NEW.fix_key, name FROM repo_names
    WHERE repo_id = NEW.repo_id AND EXISTS (SELECT 1 FROM findings WHERE commit_hash = NEW.hash);
END;

INSERT INTO walkback_feed
SELECT repo_id, commit_id, hash, fix_key, committed_us, size, is_cross_cut
FROM fresh_fixes
ORDER BY committed_us, landing, commit_id;
