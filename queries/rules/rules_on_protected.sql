-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists the deletion rules that match a protected file, even one that a keep rule holds. One row per rule.
SELECT book_rules.layer, book_rules.glob, min(tree_files.path) AS path
FROM book_rules
CROSS JOIN glob_matches ON glob_matches.glob = book_rules.glob
CROSS JOIN tree_files ON tree_files.path = glob_matches.path
WHERE book_rules.lifetime <> 'keep' AND tree_files.is_protected
GROUP BY book_rules.id
ORDER BY book_rules.id;
