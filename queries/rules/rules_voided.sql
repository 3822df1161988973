-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists the deletion rules all of whose files are held by keep rules, and names one of those. One row per rule.
SELECT deletion.glob, min(winner.glob) AS keep, max(winner.layer <> deletion.layer) AS is_opt_out
FROM book_rules AS deletion
CROSS JOIN glob_matches ON glob_matches.glob = deletion.glob
CROSS JOIN governed_files ON governed_files.path = glob_matches.path
CROSS JOIN book_rules AS winner ON winner.id = governed_files.rule_id
WHERE deletion.lifetime <> 'keep'
GROUP BY deletion.id
HAVING min(winner.lifetime = 'keep')
ORDER BY deletion.id;
