-- version: 1
-- Finds the files that :glob matches. :prefix and :needle are plain text that every match holds,
-- and spare most calls of the matcher.
INSERT OR IGNORE INTO glob_matches (glob, path)
SELECT :glob, path
FROM tree_files
WHERE path BETWEEN :prefix AND :prefix || x'ffffffff'
    AND instr(path, :needle)
    AND path_matches(:glob, path);
