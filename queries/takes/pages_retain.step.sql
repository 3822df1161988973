-- version: 2
-- Drops the pages that the source :source_id no longer has. :slugs is a JSON array of those that it still has.
-- One row per page that is dropped.
DELETE FROM page_rows WHERE source_id = :source_id AND slug NOT IN (SELECT value FROM json_each(:slugs)) RETURNING slug;
