-- version: 1
-- Replaces a page, and indexes its :chunks, a JSON array. One row of page_chunks per chunk.
DELETE FROM page_rows WHERE slug = :slug AND source_id = :source_id;

INSERT INTO page_rows (source_id, slug, prose_hash, stated_us, modified_us)
VALUES (:source_id, :slug, :prose_hash, :stated_us, :modified_us);

INSERT INTO page_chunks (page_id, title, text)
SELECT (SELECT max(id) FROM page_rows), :title, value FROM json_each(:chunks) WHERE type = 'text';

INSERT INTO page_search (rowid, title, text)
SELECT id, title, text FROM page_chunks WHERE page_id = (SELECT max(id) FROM page_rows);
