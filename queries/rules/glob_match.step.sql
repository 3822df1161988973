-- version: 1
-- Finds the files that :glob matches, and adds one row of glob_matches for each.
-- Every match starts with :prefix and contains :needle. Testing those first is far cheaper than matching the glob.
INSERT OR IGNORE INTO glob_matches (glob, path)
SELECT :glob, path
FROM tree_files
WHERE path BETWEEN :prefix AND :prefix || x'ffffffff'
    AND instr(path, :needle)
    AND path_matches(:glob, path);
