-- version: 2
-- The first few lines that tie each repair that concerns commit :key to its culprit. One row per repair and line, and one that counts the rest.
WITH lines AS (
    SELECT fix_id, path, line, distance, text, row_number() OVER (PARTITION BY fix_id ORDER BY distance, path, line) AS rank, count(*) OVER (PARTITION BY fix_id) AS total
    FROM commit_links
    CROSS JOIN fix_lines USING (fix_id)
    CROSS JOIN paths ON paths.id = path_id
    WHERE commit_id = :key AND origin_id = culprit_id AND (distance = 0 OR evidence <> 'blame')
)

SELECT
    substr(hash, 1, 12) AS repair,
    iif(rank > 8, '', path || ':' || line) AS place,
    CASE WHEN rank > 8 THEN '' WHEN distance = 0 THEN 'changed' ELSE 'near' END AS how,
    iif(rank > 8, 'and ' || (total - 8) || ' more', text) AS text
FROM lines
CROSS JOIN commit_rows ON id = fix_id
WHERE rank <= 9
ORDER BY fix_id, rank > 8, path, line;
