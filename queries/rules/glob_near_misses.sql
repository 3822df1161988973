-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists up to :most files that look like the matches of :glob, but that it misses. One row per file or directory.
-- Those whose names start with the same word come first, then those of the same type in or below the same directory.
WITH hits AS MATERIALIZED (
    SELECT DISTINCT file_shapes.directory, file_shapes.word, file_shapes.extension
    FROM glob_matches
    JOIN file_shapes ON file_shapes.path = glob_matches.path
    WHERE glob_matches.glob = :glob
),

namesakes AS (
    SELECT file_shapes.path, file_shapes.unit, 1 AS distance
    FROM hits
    CROSS JOIN file_shapes ON file_shapes.word = hits.word
    WHERE file_shapes.extension = hits.extension OR file_shapes.directory = hits.directory
),

below AS (
    SELECT file_shapes.path, places.directory, places.extension AS wanted, file_shapes.extension,
        instr(substr(file_shapes.path, length(places.directory) + 1), '/') AS slash
    FROM (SELECT DISTINCT directory, extension FROM hits) AS places
    CROSS JOIN file_shapes ON file_shapes.path BETWEEN places.directory AND places.directory || x'ffffffff'
    WHERE places.directory <> '' -- all sorts of files share the root
),

-- A directory's extension is a slash.
siblings AS (
    SELECT path, iif(slash, substr(path, 1, length(directory) + slash), path) AS unit, 2 AS distance
    FROM below
    WHERE iif(slash, '/', extension) = wanted
)

SELECT unit
FROM (SELECT * FROM namesakes UNION ALL SELECT * FROM siblings)
WHERE path NOT IN (SELECT path FROM glob_matches WHERE glob = :glob)
GROUP BY unit
ORDER BY min(distance), unit
LIMIT :most;
