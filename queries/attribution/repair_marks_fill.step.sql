-- version: 3
-- Decides which commits of repository :repo_id, from :first_commit_id on, say that they mend or undo something, and
-- which of those mend no fault. One row of repair_marks per such commit.
DELETE FROM repair_marks WHERE is_fresh(commit_id);

WITH wordings AS MATERIALIZED (
    SELECT *
    FROM repair_wordings, (
        SELECT group_concat(mending, '|') AS foreign_mending, group_concat(making, '|') AS foreign_making, group_concat(cosmetic, '|') AS foreign_cosmetic
        FROM foreign_wordings)
),

said AS MATERIALIZED (
    SELECT
        commit_rows.id,
        lower(iif(instr(title, '"') OR instr(title, '`'), regexp_erase('"[^"]*"|`[^`]*`', title), title)) AS words,
        CASE
            WHEN (title LIKE '%revert%' OR title LIKE '%back%' OR instr(title, '回滚') OR instr(title, 'ткат')) AND title REGEXP undoing THEN regexp_erase(undoing, title)
            WHEN type = 'revert' THEN title
        END AS undone,
        title, type, has_ticket, subject, author_email, fix_kind, not_fix_pattern, lower(branch) AS branch,
        merges_only AND parent_count < 2 AS is_passed_over,
        instr(message, char(10) || 'Fixes: ') > 0 AS has_fixes_line,
        -- A squash lists its commits in the body, and a fix among them is a fix to the change itself.
        iif(message LIKE '%' || char(10) || '%fix%' AND parent_count < 2, lower(substr(message_body(message), 1, 600)), '') AS body
    FROM wordings
    CROSS JOIN commit_rows
    CROSS JOIN commit_titles ON commit_titles.commit_id = commit_rows.id
    CROSS JOIN repos ON repos.id = commit_rows.repo_id
    LEFT JOIN commit_marks ON commit_marks.commit_id = commit_rows.id
    WHERE commit_rows.id >= :first_commit_id AND +commit_rows.repo_id = :repo_id AND NOT is_edge
        AND base_position = 1 -- `git pull` made the others
),

recognised AS MATERIALIZED (
    SELECT said.*, CASE
        WHEN undone IS NOT NULL AND (type = 'revert' OR title REGEXP undoing_by_tool) THEN 'revert'
        WHEN is_passed_over THEN NULL
        WHEN fix_kind = 'pattern' THEN 'pattern'
        WHEN type IN ('fix', 'hotfix', 'bugfix') THEN 'title'
        WHEN fix_kind IS NOT NULL THEN 'branch'
        WHEN id IN (SELECT commit_id FROM commit_trailers WHERE kind = 'fixes') THEN 'trailer'
        WHEN branch REGEXP '(?:^|/)(?:hot|bug)?fix[/_-]' THEN 'branch'
        WHEN undone IS NOT NULL AND coalesce(type, '') NOT LIKE 'feat%' THEN 'words'
        WHEN type IS NOT NULL OR words REGEXP reapplying THEN NULL -- the author's own word that this is something else
        WHEN has_fixes_line THEN 'trailer' -- it names an issue, which a feature may do too
        WHEN words REGEXP making THEN iif(words REGEXP making_to_mend, 'words', NULL)
        WHEN words REGEXP mending OR words REGEXP fault THEN 'words'
        WHEN has_ticket AND words REGEXP symptom AND NOT words REGEXP ordering THEN 'words'
        WHEN words REGEXP foreign_mending AND NOT words REGEXP foreign_making THEN 'words'
        WHEN body <> '' AND substr(body, 1, instr(char(10) || body || char(10) || '* ', char(10) || '* ') - 1) REGEXP mending_in_body THEN 'words'
    END AS recognised_by
    FROM said, wordings
),

touching AS (
    SELECT recognised.*, (
        SELECT max(substance_of(kind))
        FROM commit_paths CROSS JOIN path_kinds USING (path_id)
        WHERE commit_id = recognised.id AND path_kinds.repo_id = :repo_id
    ) AS substance
    FROM recognised
    WHERE recognised_by IS NOT NULL
)

INSERT INTO repair_marks (commit_id, recognised_by, undone, why_no_fault)
SELECT id, recognised_by, undone, CASE
    WHEN recognised_by = 'revert' THEN NULL
    WHEN subject REGEXP '(?i)' || not_fix_pattern OR title REGEXP '(?i)' || not_fix_pattern THEN 'it matches --not-fix-pattern'
    WHEN words REGEXP dependency_update OR substance = 1 AND undone IS NULL AND words REGEXP any_update
        OR updates_dependencies(author_email) THEN 'it is a routine update of a dependency'
    WHEN words REGEXP cosmetic AND NOT words REGEXP harmful_typo OR words REGEXP foreign_cosmetic THEN 'it mends a typo, lint or formatting'
    WHEN substance = 0 THEN 'it changes only prose, tests or CI settings'
END
FROM touching, wordings;
