-- version: 1
-- The pages that `takes propose` has yet to read in their present text, newest first. :slugs is a JSON array that
-- narrows them, unless it is empty. One row per page, up to :limit.
SELECT id, slug, updated_on, prose_hash
FROM pages
WHERE EXISTS (SELECT 1 FROM page_chunks WHERE page_id = pages.id)
    AND NOT EXISTS (SELECT 1 FROM page_readings WHERE slug = pages.slug AND prose_hash = pages.prose_hash)
    AND (json_array_length(:slugs) = 0 OR slug IN (SELECT value FROM json_each(:slugs)))
ORDER BY updated_on DESC, slug
LIMIT :limit;
