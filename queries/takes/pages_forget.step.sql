-- version: 1
-- Drops the stored pages of the source :source_id, for `calib forget`.
DELETE FROM page_rows WHERE source_id = :source_id;
