-- version: 2
-- The passing verdicts that cover a fix's culprit: by naming it or else, for each skill, by being the last
-- to gate a blamed file in time. One row per verdict, culprit and fix.
WITH faults AS MATERIALIZED (SELECT * FROM escaped_faults),

-- The files with the blamed lines; without lines, the culprit's files that the fix touches, or else all of them.
files AS (
    SELECT DISTINCT fix_id, culprit_id, origin_path_id AS path_id, 1 + is_minor AS rank
    FROM faults CROSS JOIN fix_lines USING (fix_id)
    WHERE origin_id = culprit_id AND evidence IN ('blame', 'context') AND distance <= (evidence = 'context')
    UNION ALL
    SELECT fix_id, culprit_id, path_id, iif(EXISTS (SELECT 1 FROM commit_paths AS fixed WHERE fixed.commit_id = fix_id AND fixed.path_id = own.path_id), 3, 4)
    FROM faults CROSS JOIN commit_paths AS own ON own.commit_id = culprit_id
    WHERE evidence IN ('revert', 'trailer')
),

blamed_files AS (
    SELECT * FROM (SELECT *, min(rank) OVER (PARTITION BY fix_id, culprit_id) AS best FROM files) WHERE rank = best
),

reviews AS (
    SELECT faults.*, verdict_rows.event_id AS verdict_id, 1 AS names_it
    FROM faults
    CROSS JOIN verdict_rows ON commit_ref >= substr(culprit_hash, 1, 7) AND commit_ref <= culprit_hash
    WHERE instr(culprit_hash, commit_ref) = 1

    UNION
    SELECT faults.*, verdict_paths.verdict_id, 0
    FROM blamed_files
    JOIN faults USING (fix_id, culprit_id)
    CROSS JOIN verdict_paths ON verdict_paths.path_id = blamed_files.path_id
        AND verdict_paths.made_us BETWEEN faults.authored_us - days_us((SELECT review_days FROM settings)) AND faults.landed_us
    CROSS JOIN verdict_rows ON verdict_rows.event_id = verdict_paths.verdict_id
    -- A verdict that names a commit of another change reviewed that one.
    WHERE NOT EXISTS (
        SELECT 1 FROM commit_rows AS other
        WHERE abbreviates(commit_ref, other.hash)
            AND +other.repo_id = faults.repo_id AND +other.landing <> faults.landing)
),

ranked AS (
    SELECT
        reviews.*,
        profiles.ledger_id,
        profiles.verdict,
        row_number() OVER (
            PARTITION BY fix_id, culprit_id, profiles.ledger_id, profiles.skill
            ORDER BY names_it DESC, verdict_rows.made_us DESC, verdict_id DESC) AS rank
    FROM reviews
    CROSS JOIN verdict_rows ON verdict_rows.event_id = reviews.verdict_id
    CROSS JOIN verdict_profiles AS profiles ON profiles.id = verdict_rows.profile_id
    WHERE profiles.artifact_type = 'code' AND NOT profiles.is_backfilled
        AND (names_it OR profiles.repo IN (SELECT name FROM repo_aliases WHERE repo_id = reviews.repo_id))
)

SELECT DISTINCT
    verdict_id, ledger_id, repo_id, evidence, fix_id, fix_hash, fixed_us, culprit_hash,
    'covers ' || substr(culprit_hash, 1, 12) || ' (' || (SELECT subject FROM commit_rows WHERE id = culprit_id) || '), '
        || CASE evidence
            WHEN 'revert' THEN 'which was reverted by '
            WHEN 'trailer' THEN 'which is named in the Fixes: trailer of '
            ELSE 'which wrote ' || (
                SELECT group_concat(place, ', ') FROM (
                    SELECT paths.path || ':' || line || ' `' || text || '`' AS place
                    FROM fix_lines CROSS JOIN paths ON paths.id = path_id
                    WHERE fix_lines.fix_id = ranked.fix_id AND origin_id = culprit_id AND distance <= (evidence = 'context')
                    ORDER BY is_minor, paths.path, line LIMIT 5)
            ) || iif(evidence = 'blame', ', changed by ', ', next to lines added by ')
        END
        || substr(fix_hash, 1, 12) || ' (' || (SELECT subject FROM commit_rows WHERE id = fix_id) || ')' AS chain
FROM ranked
WHERE (names_it OR rank = 1) AND verdict = 'PASS';
