-- version: 1
-- Decides which commits of repository :repo_id, from :first_commit_id on, read as a fix or a
-- revert. One row of commit_marks per such commit.
DELETE FROM commit_marks
WHERE commit_id >= :first_commit_id AND (SELECT repo_id FROM commit_rows WHERE id = commit_id) = :repo_id;

WITH subjects AS MATERIALIZED (
    SELECT
        commit_rows.id,
        commit_rows.parent_count >= 2 AS is_merge,
        repos.merges_only,
        -- What is merged, not what it is merged into.
        ' ' || lower(substr(subject, 1, instr(lower(subject) || ' into ', ' into ') - 1)) AS branch,
        -- The subject with any "(scope)" taken out.
        lower(iif(subject LIKE 'fix(%)%' OR subject LIKE 'hotfix(%)%',
            substr(subject, 1, instr(subject, '(') - 1) || substr(subject, instr(subject, ')') + 1),
            subject)) AS unscoped,
        iif(repos.fix_pattern IS NULL, 0, subject REGEXP '(?i)' || repos.fix_pattern) AS matches_pattern,
        instr(char(10) || message, char(10) || 'Revert') > 0 AS has_revert_line
    FROM commit_rows
    CROSS JOIN repos ON repos.id = commit_rows.repo_id
    WHERE commit_rows.id >= :first_commit_id
        AND +commit_rows.repo_id = :repo_id
        AND NOT commit_rows.is_edge -- what a shallow clone's edge changed is unknown
),

branch_start AS (SELECT '*[' || char(9, 11, 12, 13) || ' /''"]' AS pattern),

forms AS (
    SELECT
        id, is_merge, merges_only, matches_pattern,
        branch GLOB pattern || 'fix/*' OR branch GLOB pattern || 'hotfix/*' AS names_fix_branch,
        substr(unscoped, 1, instr(unscoped, ':')) IN ('fix:', 'fix!:', 'hotfix:', 'hotfix!:') AS is_titled_fix,
        has_revert_line OR is_merge AND branch GLOB pattern || 'revert/*' AS is_revert
    FROM subjects, branch_start
),

marks AS (
    SELECT
        id,
        CASE
            WHEN is_merge AND (names_fix_branch OR is_titled_fix) THEN 'merge'
            WHEN merges_only AND NOT is_merge THEN NULL
            WHEN is_titled_fix THEN 'squash'
            WHEN matches_pattern THEN 'pattern'
        END AS fix_kind,
        is_revert
    FROM forms
)

INSERT INTO commit_marks (commit_id, fix_kind, is_revert)
SELECT id, fix_kind, is_revert FROM marks WHERE fix_kind IS NOT NULL OR is_revert;
