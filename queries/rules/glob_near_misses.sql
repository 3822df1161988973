-- version: 2
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists up to :most files that look like the matches of :glob, but that it misses. One row per file or directory.
-- They share a first word with a match, or have the :words of the glob in their name, or are of the same type in or below the
-- same directory. The nearest names come first: nearest to those words, and to the paths of :sample. Both are JSON lists.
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

worded AS (
    SELECT file_shapes.path, unit, 0 AS distance
    FROM json_each(:words) AS words
    CROSS JOIN file_shapes
    WHERE instr(lower(substr(unit, length(directory) + 1)), words.value) AND extension IN (SELECT extension FROM hits)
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
),

-- Comparing names costs far more than finding them.
missed AS MATERIALIZED (
    SELECT unit
    FROM (SELECT * FROM worded UNION ALL SELECT * FROM namesakes UNION ALL SELECT * FROM siblings)
    WHERE path NOT IN (SELECT path FROM glob_matches WHERE glob = :glob)
    GROUP BY unit
    ORDER BY min(distance), unit
    LIMIT 100 * :most
)

SELECT unit
FROM missed
ORDER BY (SELECT count(*) FROM json_each(:words) WHERE instr(lower(regexp_groups('(?P<name>[^/]*)/?$', unit) ->> 'name'), value))
    + (SELECT max(similarity(unit, value)) FROM json_each(:sample)) DESC, unit
LIMIT :most;
