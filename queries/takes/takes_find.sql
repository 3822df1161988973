-- version: 1
-- The takes that :id names, whole or as a prefix. One row per take, whole matches first.
SELECT take_id AS key, id, id AS label, holder AS forecaster, id = :id AS is_whole
FROM take_standings
WHERE id = :id OR instr(id, :id) = 1 AND :id NOT GLOB '*#[0-9]*' -- row 1 is no prefix of row 12
ORDER BY is_whole DESC, id
LIMIT 6;
