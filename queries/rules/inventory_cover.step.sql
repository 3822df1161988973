-- version: 1
-- Works out which entries of an inventory, a list of known clutter, the rules would delete. One row per entry.
-- An entry that names a directory is covered only if deletion rules govern all its files.
CREATE TEMP TABLE inventory_coverage AS
SELECT
    inventory_files.name,
    max(inventory_files.is_mandatory) AS is_mandatory,
    min(coalesce(book_rules.lifetime, 'keep') <> 'keep') AS is_covered
FROM inventory_files
LEFT JOIN governed_files ON governed_files.path = inventory_files.path
LEFT JOIN book_rules ON book_rules.id = governed_files.rule_id
GROUP BY inventory_files.name
ORDER BY inventory_files.name;
