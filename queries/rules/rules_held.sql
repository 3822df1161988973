-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists the deletion rules that govern a file which :glob matches, and so would lose it to a keep rule. One row per rule.
SELECT book_rules.glob, count(glob_matches.path) AS held, count(*) AS files
FROM governed_files
JOIN book_rules ON book_rules.id = governed_files.rule_id
LEFT JOIN glob_matches ON glob_matches.glob = :glob AND glob_matches.path = governed_files.path
WHERE book_rules.lifetime <> 'keep'
GROUP BY book_rules.id
HAVING held > 0
ORDER BY book_rules.id;
