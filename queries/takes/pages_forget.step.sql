-- version: 1
-- Drops the pages of source :source_id.
DELETE FROM page_rows WHERE source_id = :source_id;
