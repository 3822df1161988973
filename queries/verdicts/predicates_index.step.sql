-- version: 2
-- Indexes window_commits by what the live predicates ask about, so that each predicate takes a look-up
-- rather than a pass over its period. It decides nothing.
DROP TABLE IF EXISTS temp.live_globs;
DROP TABLE IF EXISTS temp.path_touches;
DROP TABLE IF EXISTS temp.path_ends;
DROP TABLE IF EXISTS temp.glob_touches;
DROP TABLE IF EXISTS temp.token_words;
DROP TABLE IF EXISTS temp.word_mentions;

-- One row per glob, however many lists hold it.
CREATE TEMP TABLE live_globs AS
SELECT DISTINCT value ->> 'pattern' AS pattern, value ->> 'slashes' AS slashes, value ->> 'anchor' AS anchor,
    value ->> 'is_anchored_at_end' AS is_anchored_at_end
FROM (SELECT DISTINCT globs FROM live_predicates), json_each(globs);

-- One row per path and fix or revert that touches it.
CREATE TEMP TABLE path_touches AS
SELECT commit_paths.path_id, window_commits.*, coalesce(is_revert, 0) AS is_revert
FROM window_commits
LEFT JOIN commit_marks USING (commit_id)
CROSS JOIN commit_paths ON commit_paths.commit_id = window_commits.commit_id
WHERE is_fix OR is_revert;
CREATE INDEX temp.path_touches_by_path ON path_touches (path_id, is_revert, repo_id, committed_us);

-- Each of those paths, read forwards and backwards.
CREATE TEMP TABLE path_ends AS
SELECT is_anchored_at_end, iif(is_anchored_at_end, reverse_text(path), path) AS text, id AS path_id, path
FROM (SELECT DISTINCT is_anchored_at_end FROM live_globs)
CROSS JOIN paths
WHERE id IN (SELECT path_id FROM path_touches);
CREATE INDEX temp.path_ends_by_text ON path_ends (is_anchored_at_end, text);

-- One row per glob and fix or revert that touches a path which matches it.
CREATE TEMP TABLE glob_touches (
    pattern TEXT, repo_id INTEGER, committed_us INTEGER, commit_id INTEGER, is_fix INTEGER,
    PRIMARY KEY (pattern, repo_id, committed_us, commit_id)
) WITHOUT ROWID;
INSERT OR IGNORE INTO glob_touches
SELECT pattern, repo_id, committed_us, commit_id, is_fix
FROM live_globs
CROSS JOIN path_ends ON path_ends.is_anchored_at_end = live_globs.is_anchored_at_end
    AND path_ends.text >= anchor AND path_ends.text < anchor || CAST(x'ff' AS TEXT)
CROSS JOIN path_touches ON path_touches.path_id = path_ends.path_id
WHERE path GLOB pattern AND length(path) - length(replace(path, '/', '')) = slashes;

-- One row per token and word in it. A message that holds the token holds each of its words.
CREATE TEMP TABLE token_words AS
SELECT token, value AS word
FROM (SELECT DISTINCT token FROM live_predicates WHERE token IS NOT NULL), json_each(distinct_words(token));

-- One row per such word and commit whose message has it.
CREATE TEMP TABLE word_mentions (
    word TEXT, repo_id INTEGER, committed_us INTEGER, commit_id INTEGER,
    PRIMARY KEY (word, repo_id, committed_us, commit_id)
) WITHOUT ROWID;
INSERT INTO word_mentions
SELECT words.value, window_commits.repo_id, window_commits.committed_us, commit_id
FROM window_commits
CROSS JOIN commit_rows ON commit_rows.id = window_commits.commit_id
CROSS JOIN json_each(distinct_words(fold_case(commit_rows.message))) AS words
WHERE EXISTS (SELECT 1 FROM token_words) AND words.value IN (SELECT word FROM token_words);
