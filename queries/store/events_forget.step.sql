-- version: 2
-- Drops source :source_id with its events. Typed tables are derived again afterwards.
DELETE FROM event_rows WHERE read_id IN (SELECT read_id FROM file_reads WHERE source_id = :source_id);
DELETE FROM problem_rows WHERE event_id NOT IN (SELECT id FROM event_rows);
DELETE FROM reads WHERE file_id IN (SELECT id FROM files WHERE source_id = :source_id);
DELETE FROM rotated_copies WHERE file_id IN (SELECT id FROM files WHERE source_id = :source_id);
DELETE FROM files WHERE source_id = :source_id;
DELETE FROM source_rows WHERE id = :source_id;
