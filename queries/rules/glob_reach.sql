-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Counts the files that :glob matches, those of them that are in :cluster, and those that a keep rule holds.
-- It also names the first match that is protected. One row.
SELECT
    count(*) AS matches,
    count(cluster_files.path) AS in_cluster,
    count(*) FILTER (WHERE book_rules.lifetime = 'keep') AS kept,
    min(tree_files.path) FILTER (WHERE tree_files.is_protected) AS protected
FROM glob_matches
JOIN tree_files ON tree_files.path = glob_matches.path
LEFT JOIN cluster_files ON cluster_files.cluster = :cluster AND cluster_files.path = glob_matches.path
LEFT JOIN governed_files ON governed_files.path = glob_matches.path
LEFT JOIN book_rules ON book_rules.id = governed_files.rule_id
WHERE glob_matches.glob = :glob;
