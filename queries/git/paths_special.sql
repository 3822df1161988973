-- version: 1
-- The files of repository :repo_id that are not plain code, and whether their lines count as code all the same. One row per path.
SELECT path, kind, substance_of(kind) = 2 AS is_code
FROM path_kinds JOIN paths ON paths.id = path_id
WHERE repo_id = :repo_id AND kind <> 'code';
