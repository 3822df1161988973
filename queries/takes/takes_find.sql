-- version: 1
-- The takes whose id is :id or starts with it. The page may be given by its path instead of its slug. One row per
-- take, up to six, with an exact match first.
WITH wanted AS (
    SELECT :id AS name
    UNION
    SELECT slug || substr(:id, length(alias) + 1) FROM slug_aliases WHERE instr(:id || '#', alias || '#') = 1
)

SELECT take_id AS key, id, id AS label, holder AS forecaster, id = name AS is_whole
FROM wanted
CROSS JOIN take_standings
WHERE (id = name OR instr(id, name) = 1 AND name NOT GLOB '*#[0-9]*') -- row 1 is no prefix of row 12
    AND (name = :id OR NOT EXISTS (SELECT 1 FROM take_standings WHERE id = :id))
ORDER BY is_whole DESC, id
LIMIT 6;
