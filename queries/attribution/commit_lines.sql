-- version: 1
-- The first few lines that tie each repair that concerns commit :key to its culprit. One row per repair and line.
WITH lines AS (
    SELECT fix_id, path, line, distance, text, row_number() OVER (PARTITION BY fix_id ORDER BY distance, path, line) AS rank
    FROM commit_links
    CROSS JOIN fix_lines USING (fix_id)
    CROSS JOIN paths ON paths.id = path_id
    WHERE commit_id = :key AND origin_id = culprit_id AND (distance = 0 OR evidence <> 'blame')
)

SELECT substr(hash, 1, 12) AS repair, path || ':' || line AS place, iif(distance = 0, 'changed', 'near') AS how, text
FROM lines
CROSS JOIN commit_rows ON id = fix_id
WHERE rank <= 8
ORDER BY fix_id, path, line;
