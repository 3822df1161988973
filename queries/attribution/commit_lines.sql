-- version: 3
-- The lines that tie each repair that concerns commit :key to its culprit. One row per repair and line.
SELECT DISTINCT hash AS repair, path, line, path || ':' || line AS place, iif(distance = 0, 'changed', 'near') AS how, text
FROM commit_links
CROSS JOIN fix_lines USING (fix_id)
CROSS JOIN paths ON paths.id = path_id
CROSS JOIN commit_rows ON commit_rows.id = fix_id
WHERE commit_id = :key AND is_blamed_line(fix_lines, culprit_id)
ORDER BY fix_id, path, line;
