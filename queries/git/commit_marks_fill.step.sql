-- version: 2
-- Decides which commits of repository :repo_id, from :first_commit_id on, walkback and predicates take for a fix
-- or a revert. These are Crucible's rules, so they are narrower than those for repairs. One row of commit_marks per such commit.
DELETE FROM commit_marks WHERE is_fresh(commit_id);

WITH subjects AS MATERIALIZED (
    SELECT
        commit_rows.id,
        parent_count >= 2 AS is_merge,
        merges_only,
        -- What is merged, not what it is merged into.
        iif(parent_count >= 2, lower(substr(subject, 1, instr(lower(subject) || ' into ', ' into ') - 1) || ' ' || coalesce(branch, '')), '') AS source,
        iif(title LIKE 'fix%' OR title LIKE 'hotfix%', title REGEXP '(?i)^(?:hot)?fix(?:\([^)]*\))?!?:', 0) AS is_titled_fix,
        iif(fix_pattern IS NULL, 0, subject REGEXP '(?i)' || fix_pattern OR title REGEXP '(?i)' || fix_pattern) AS matches_pattern,
        instr(char(10) || message, char(10) || 'Revert') > 0 OR title LIKE 'revert:%' OR title LIKE 'revert(%):%' AS says_revert
    FROM commit_rows
    CROSS JOIN commit_titles ON commit_id = commit_rows.id
    CROSS JOIN repos ON repos.id = commit_rows.repo_id
    WHERE commit_rows.id >= :first_commit_id
        AND +commit_rows.repo_id = :repo_id
        AND NOT is_edge -- what a shallow clone's edge changed is unknown
),

marks AS (
    SELECT
        id,
        CASE
            WHEN is_merge AND (is_titled_fix OR names_branch(source, 'fix/') OR names_branch(source, 'hotfix/')) THEN 'merge'
            WHEN merges_only AND NOT is_merge THEN NULL
            WHEN is_titled_fix THEN 'squash'
            WHEN matches_pattern THEN 'pattern'
        END AS fix_kind,
        says_revert OR is_merge AND names_branch(source, 'revert/') AS is_revert
    FROM subjects
)

INSERT INTO commit_marks (commit_id, fix_kind, is_revert)
SELECT id, fix_kind, is_revert FROM marks WHERE fix_kind IS NOT NULL OR is_revert;
