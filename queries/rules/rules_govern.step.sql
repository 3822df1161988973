-- version: 2
-- Decides which rule governs a file when several match it. One row of governed_files per file that has a rule.
INSERT INTO governed_files (path, rule_id)
WITH ranked AS (
    SELECT id, glob, row_number() OVER (ORDER BY
        lifetime <> 'keep', -- a keep rule from any layer beats every deletion rule
        CASE layer WHEN 'project' THEN 1 WHEN 'global' THEN 2 ELSE 3 END,
        literal_length(glob) DESC,
        -- Between equals, the one that is slower to delete wins.
        lifetime = 'temporary', tier = 'auto', extracts IS NOT 1, max_age_days DESC, glob, id) AS precedence
    FROM book_rules
),

winners AS (
    SELECT glob_matches.path, ranked.id, min(ranked.precedence)
    FROM ranked
    CROSS JOIN glob_matches ON glob_matches.glob = ranked.glob
    GROUP BY glob_matches.path
)

SELECT path, id FROM winners;
