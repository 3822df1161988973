-- version: 3
-- Decides which commits of repository :repo_id, from :first_commit_id on, walkback and predicates take for a fix
-- or a revert. These are Crucible's rules, so they are narrower than those for repairs. One row of commit_marks per such commit.
DELETE FROM commit_marks WHERE is_fresh(commit_id);

WITH subjects AS MATERIALIZED (
    SELECT
        commit_rows.id,
        parent_count >= 2 AS is_merge,
        merges_only,
        -- What is merged, not what it is merged into. Bitbucket Server says "to", and its squash names the branch too.
        CASE
            WHEN parent_count < 2 OR subject GLOB 'Merge pull request #* in * from * to *' THEN lower(coalesce(branch, ''))
            ELSE lower(substr(subject, 1, instr(lower(subject) || ' into ', ' into ') - 1) || ' ' || coalesce(branch, ''))
        END AS source,
        coalesce(type IN ('fix', 'hotfix'), 0) AS is_titled_fix,
        iif(fix_pattern IS NULL, 0, subject REGEXP '(?i)' || fix_pattern OR title REGEXP '(?i)' || fix_pattern) AS matches_pattern,
        instr(char(10) || message, char(10) || 'Revert') > 0 OR title GLOB 'Revert "*' OR type IS 'revert' AS says_revert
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
            WHEN merges_only AND NOT is_merge THEN NULL
            WHEN is_titled_fix OR source <> '' AND (names_branch(source, 'fix/') OR names_branch(source, 'hotfix/')) THEN iif(is_merge, 'merge', 'squash')
            WHEN matches_pattern THEN 'pattern'
        END AS fix_kind,
        says_revert OR is_merge AND names_branch(source, 'revert/') AS is_revert
    FROM subjects
)

INSERT INTO commit_marks (commit_id, fix_kind, is_revert)
SELECT id, fix_kind, is_revert FROM marks WHERE fix_kind IS NOT NULL OR is_revert;
