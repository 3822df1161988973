-- version: 3
-- Stores a page in place of its earlier text, and indexes its passages for search. :chunks is a JSON array of
-- them. If the page's path, :name, is not its slug, the path is remembered as another name for it.
-- :is_guarded says that some of its text is withheld, and :is_private that all is.
DELETE FROM page_rows WHERE slug = :slug AND source_id = :source_id;

INSERT INTO page_rows (source_id, slug, prose_hash, stated_us, is_dated_by_name, modified_us, holder, results_key)
VALUES (:source_id, :slug, :prose_hash, :stated_us, :is_dated_by_name, :modified_us, :holder, :results_key);

DELETE FROM guarded_pages WHERE slug = :slug AND (source_id = :source_id OR source_id NOT IN (SELECT id FROM source_rows));

INSERT INTO guarded_pages (slug, source_id, is_private) SELECT :slug, :source_id, :is_private WHERE :is_guarded;

DELETE FROM slug_aliases WHERE alias IN (:name, :slug);

INSERT INTO slug_aliases (alias, slug) SELECT :name, :slug WHERE :name <> :slug;

INSERT INTO page_chunks (page_id, title, text)
SELECT (SELECT max(id) FROM page_rows), :title, value FROM json_each(:chunks) WHERE type = 'text';

INSERT INTO page_search (rowid, title, text)
SELECT id, title, text FROM page_chunks WHERE page_id = (SELECT max(id) FROM page_rows);
