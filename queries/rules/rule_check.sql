-- version: 3
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Shows each file's rule, and whether the file is due to be deleted. One row per file.
-- With :all = 0, files that have no rule are left out.
WITH files AS (
    SELECT
        tree_files.path, tree_files.is_tracked, tree_files.is_protected,
        book_rules.glob, book_rules.lifetime, book_rules.tier, book_rules.layer,
        -- A narrower rule that says nothing of notes does not undo the note that a wider one asks for.
        iif(book_rules.id IS NULL, NULL, book_rules.lifetime <> 'keep' AND coalesce(book_rules.extracts, tree_files.path IN (
            SELECT path FROM book_rules CROSS JOIN glob_matches USING (glob) WHERE extracts AND lifetime <> 'keep'))) AS extracts,
        last_commits.committed_us,
        last_commits.committed_us + days_us(book_rules.max_age_days) AS due_us
    FROM tree_files
    LEFT JOIN governed_files ON governed_files.path = tree_files.path
    LEFT JOIN book_rules ON book_rules.id = governed_files.rule_id
    LEFT JOIN last_commits ON last_commits.path = governed_files.path
    WHERE :all OR governed_files.path IS NOT NULL
),

states AS (
    SELECT files.*, CASE
        WHEN lifetime IS NULL THEN 'no rule'
        WHEN lifetime = 'keep' THEN 'kept'
        WHEN is_protected THEN 'protected'
        WHEN NOT is_tracked THEN 'not committed'
        WHEN lifetime = 'delete-once-served' THEN 'until served'
        WHEN due_us < (SELECT now_us FROM settings) THEN 'due'
        ELSE 'not yet due'
    END AS state
    FROM files
)

SELECT
    path, glob, lifetime, state = 'due' AS due, state,
    date(committed_us / 1000000, 'unixepoch') AS last_commit,
    date(due_us / 1000000, 'unixepoch') AS due_on,
    tier, layer, extracts
FROM states
ORDER BY path;
