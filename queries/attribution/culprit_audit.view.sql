-- version: 3
-- How often each rule names the commit that a repair's "Fixes:" trailer does, without seeing the trailer, a hash or a
-- quoted subject. `judge` is measured on the repairs that a model was asked about. For `evidence`, `stated` is the mean
-- probability of what it named, and `among_six` the share of repairs with a true culprit among the six likeliest suspects.
-- One row per repository with such trailers, and rule.
WITH truths AS MATERIALIZED (SELECT * FROM audit_truths),

judged AS MATERIALIZED (
    SELECT fix.id AS fix_id, culprit.id AS culprit_id
    FROM culprit_judgements
    CROSS JOIN commit_rows AS fix ON fix.hash = fix
    LEFT JOIN commit_rows AS culprit ON culprit.hash = culprit AND culprit.repo_id = fix.repo_id
),

fixed_paths AS MATERIALIZED (
    SELECT DISTINCT fix_id, repo_id, committed_us, landing, path_id FROM truths CROSS JOIN commit_paths ON commit_id = fix_id
),

touches AS MATERIALIZED (
    SELECT commit_id, repo_id, committed_us, landing, path_id
    FROM commit_paths
    CROSS JOIN commit_rows ON commit_rows.id = commit_id
    WHERE +path_id IN (SELECT path_id FROM fixed_paths) AND parent_count < 2
),

overlaps AS MATERIALIZED (
    SELECT fix_id, commit_id, touches.committed_us
    FROM fixed_paths
    JOIN touches USING (repo_id, path_id)
    WHERE (touches.committed_us, commit_id) < (fixed_paths.committed_us, fix_id)
),

choices (rule, fix_id, commit_id, rank) AS (
    SELECT 'overlap', fix_id, commit_id, row_number() OVER (PARTITION BY fix_id ORDER BY committed_us, commit_id) FROM overlaps
    UNION ALL
    SELECT 'latest_overlap', fix_id, commit_id, row_number() OVER (PARTITION BY fix_id ORDER BY committed_us DESC, commit_id DESC) FROM overlaps
    UNION ALL
    SELECT 'every_line', fix_id, origin_id, 1 FROM line_suspects WHERE evidence = 'blame'
    UNION ALL
    SELECT 'newest_line', fix_id, origin_id, row_number() OVER (PARTITION BY fix_id ORDER BY committed_us DESC, origin_id DESC)
    FROM line_suspects WHERE evidence = 'blame'
    UNION ALL
    SELECT 'evidence', fix_id, culprit_id, 1 FROM line_culprits
    UNION ALL
    SELECT 'judge', fix_id, culprit_id, 1 FROM judged
),

named AS MATERIALIZED (
    SELECT rule, repo_id, count(*) AS named, sum((fix_id, commit_id) IN (SELECT fix_id, culprit_id FROM truths)) AS hits
    FROM choices
    CROSS JOIN commit_rows ON commit_rows.id = fix_id
    WHERE rank = 1 AND commit_id IS NOT NULL AND fix_id IN (SELECT fix_id FROM truths)
    GROUP BY rule, repo_id
),

rules (rank, rule, needs_lines) AS (
    VALUES (1, 'overlap', 0), (2, 'latest_overlap', 0), (3, 'every_line', 1), (4, 'newest_line', 1), (5, 'evidence', 1), (6, 'judge', 0)
),

totals AS (
    SELECT
        repo_id,
        count(*) AS pairs,
        sum(fix_id IN (SELECT fix_id FROM judged)) AS judged_pairs,
        min(fix_id IN (SELECT fix_id FROM traced_fixes)) AS is_traced,
        1.0 * count(DISTINCT fix_id) FILTER (WHERE EXISTS (
            SELECT 1 FROM suspect_ranks WHERE suspect_ranks.fix_id = truths.fix_id AND suspect_id = culprit_id)) / count(DISTINCT fix_id) AS among_six,
        (SELECT avg(probability) FROM line_culprits WHERE fix_id IN (SELECT fix_id FROM truths AS own WHERE own.repo_id = truths.repo_id)) AS stated
    FROM truths
    GROUP BY repo_id
),

counted AS (
    SELECT
        totals.repo_id, rules.rank, rules.rule,
        iif(rules.rule = 'judge', judged_pairs, pairs) AS pairs,
        iif(rules.rule = 'evidence' AND is_traced, stated, NULL) AS stated,
        iif(rules.rule = 'evidence' AND is_traced, among_six, NULL) AS among_six,
        iif(is_traced OR NOT needs_lines, coalesce(named, 0), NULL) AS named,
        iif(is_traced OR NOT needs_lines, coalesce(hits, 0), NULL) AS hits
    FROM totals
    CROSS JOIN rules
    LEFT JOIN named ON named.repo_id = totals.repo_id AND named.rule = rules.rule
)

SELECT repos.name AS repo, rule, pairs, named, hits, 1.0 * hits / nullif(named, 0) AS precision, 1.0 * hits / pairs AS recall, stated, among_six
FROM counted
JOIN repos ON repos.id = counted.repo_id
WHERE pairs > 0
ORDER BY repos.name, repos.id, rank;
