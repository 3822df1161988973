-- version: 1
-- Works out, for each row of an answer key that is not void, whether deletion rules govern all its files.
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
