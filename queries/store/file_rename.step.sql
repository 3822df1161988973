-- version: 1
-- Gives the file :file_id the place :path in the source :source_id. A file that was known at that place takes its old one.
CREATE TEMP TABLE new_places AS
SELECT id, :source_id AS source_id, :path AS path FROM files WHERE id = :file_id
UNION ALL
SELECT displaced.id, renamed.source_id, renamed.path
FROM files AS renamed
JOIN files AS displaced ON (displaced.source_id, displaced.format, displaced.path) = (:source_id, renamed.format, :path)
WHERE renamed.id = :file_id AND displaced.id <> :file_id;

-- No two files may have one place, even for a moment.
UPDATE files SET source_id = -id WHERE id IN (SELECT id FROM new_places);
UPDATE files SET (source_id, path) = (new_places.source_id, new_places.path) FROM new_places WHERE new_places.id = files.id;

DROP TABLE temp.new_places;
