-- version: 2
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Grades the rules against an inventory, a list of known clutter. One row, whose faults is null if they pass.
-- They fail if a deletion rule matches a protected path, if they cover too little of the inventory, or if they miss
-- a mandatory entry. They also fail if git ignores every entry, since such an inventory proves nothing.
WITH counts AS (
    SELECT
        count(*) AS "rows",
        count(*) FILTER (WHERE is_covered) AS covered,
        avg(is_covered) AS recall,
        count(*) FILTER (WHERE is_mandatory AND NOT is_covered) AS missed_mandatory
    FROM inventory_coverage
)

SELECT
    counts.*, :void AS void, :trespasses AS trespasses,
    nullif(concat_ws('; ',
        iif(:trespasses > 0, 'a deletion rule matches a protected path', NULL),
        iif("rows" = 0, 'every row of the inventory is void', NULL),
        iif(covered * 100 < "rows" * (SELECT least_recall_percent FROM settings), format('deletion rules cover %d of %d rows, under %d%%', covered, "rows",
            (SELECT least_recall_percent FROM settings)), NULL),
        iif(missed_mandatory > 0, 'a mandatory row is missed', NULL)), '') AS faults
FROM counts;
