-- version: 1
-- The latest word on each commit, whether given with `calib attribute` or read from a file. A commit that was rebased is
-- found again by its subject and the time when it was written. `fix_id` is null if it is in no history. A file that is
-- committed speaks only of its own repository. One row per commit that was spoken of.
WITH words AS MATERIALIZED (
    SELECT
        event_id, NULL AS only_repo_id, 0 AS is_shared,
        fix, word, culprit, why, said_us, fix_authored_us, fix_subject, culprit_authored_us, culprit_subject
    FROM correction_rows
    UNION ALL
    SELECT
        event_id, (SELECT id FROM repos WHERE id = source_id), 1,
        fix, word, culprit, why, said_us, fix_authored_us, fix_subject, culprit_authored_us, culprit_subject
    FROM shared_correction_rows
),

placed AS MATERIALIZED (
    SELECT words.*, repos.id AS repo_id, commit_or_copy(repos.id, fix, fix_authored_us, fix_subject) AS fix_id
    FROM words CROSS JOIN repos ON repos.id = coalesce(only_repo_id, repos.id)
),

ranked AS (
    SELECT
        words.*, repo_id, fix_id,
        row_number() OVER (on_commit ORDER BY words.said_us DESC, words.is_shared, words.event_id DESC) AS rank,
        max(words.is_shared) OVER on_commit AS was_shared
    FROM words LEFT JOIN placed ON placed.event_id = words.event_id AND fix_id IS NOT NULL
    WINDOW on_commit AS (PARTITION BY coalesce(fix_id, words.fix))
)

SELECT
    repo_id, fix_id, fix, word,
    commit_or_copy(ranked.repo_id, culprit, culprit_authored_us, culprit_subject) AS culprit_id, culprit, why, said_us,
    fix_authored_us, fix_subject, culprit_authored_us, culprit_subject, was_shared
FROM ranked
WHERE rank = 1;
