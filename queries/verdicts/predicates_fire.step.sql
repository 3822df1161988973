-- version: 3
-- Finds the oldest commit that does, in time, what a verdict said would refute it. It follows the steps
-- predicates_gather and predicates_index. `first_firings` has one row per predicate that fires.
DROP TABLE IF EXISTS temp.first_firings;
CREATE TEMP TABLE first_firings (verdict_id INTEGER PRIMARY KEY, commit_id INTEGER NOT NULL);

WITH touching AS (
    SELECT verdict_id, (
        SELECT commit_id FROM glob_touches
        WHERE pattern = item.value ->> 'pattern' AND repo_id = live.repo_id AND is_fix
            AND committed_us > live.made_us AND committed_us <= live.due_us
        ORDER BY committed_us, commit_id LIMIT 1
    ) AS commit_id
    FROM live_predicates AS live, json_each(live.globs) AS item
    WHERE form = 'touching'
),

word_counts AS MATERIALIZED (SELECT word, count(*) AS mentions FROM word_mentions GROUP BY word),

rarest_words AS MATERIALIZED (
    SELECT token, word, min(coalesce(mentions, 0)) FROM token_words LEFT JOIN word_counts USING (word) GROUP BY token
),

referencing AS (
    SELECT verdict_id, (
        SELECT commit_id FROM word_mentions
        WHERE word = rarest_words.word AND repo_id = live.repo_id
            AND committed_us > live.made_us AND committed_us <= live.due_us
            AND has_token(fold_case((SELECT message FROM commit_rows WHERE id = commit_id)), live.token)
        ORDER BY committed_us, commit_id LIMIT 1
    ) AS commit_id
    FROM live_predicates AS live
    JOIN rarest_words USING (token)
),

-- The paths that each verdict gated and that some revert touches.
reverted_paths AS MATERIALIZED (
    SELECT verdict_id, path_id
    FROM verdict_paths
    WHERE EXISTS (SELECT 1 FROM live_predicates WHERE form = 'artifact_hash')
        AND path_id IN (SELECT path_id FROM path_touches WHERE is_revert)
        AND +project_id IN (SELECT project_id FROM live_predicates)
        AND +verdict_id IN (SELECT verdict_id FROM live_predicates WHERE form = 'artifact_hash')
),

reverting AS (
    SELECT verdict_id, (
        SELECT commit_id FROM path_touches AS revert
        WHERE path_id = reverted_paths.path_id AND is_revert = 1 AND repo_id = live.repo_id
            AND committed_us > live.made_us AND committed_us <= live.due_us
            AND NOT EXISTS (
                SELECT 1 FROM json_each(live.globs) AS item
                CROSS JOIN glob_touches AS excepted ON (excepted.pattern, excepted.repo_id, excepted.committed_us, excepted.commit_id)
                    = (item.value ->> 'pattern', revert.repo_id, revert.committed_us, revert.commit_id))
        ORDER BY committed_us, commit_id LIMIT 1
    ) AS commit_id
    FROM reverted_paths
    JOIN live_predicates AS live USING (verdict_id)
),

firings AS (
    SELECT * FROM touching UNION ALL SELECT * FROM referencing UNION ALL SELECT * FROM reverting
)

-- A predicate can fire for several paths, or in several repositories; the oldest commit comes first and stays.
INSERT OR IGNORE INTO first_firings
SELECT firings.verdict_id, commit_rows.id
FROM firings
CROSS JOIN commit_rows ON commit_rows.id = firings.commit_id
ORDER BY firings.verdict_id, commit_rows.committed_us, commit_rows.id;
