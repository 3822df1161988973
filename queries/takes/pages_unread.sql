-- version: 2
-- The pages whose present text `takes propose` has yet to read, under any name. The newest come first, but last those
-- on which a model has failed. :slugs is a JSON array that narrows them, unless it is empty. One row per page, up to :limit.
SELECT
    id, pages.slug, updated_on, pages.prose_hash,
    -- gbrain's tables call the author "brain", whatever the front matter says.
    CASE
        WHEN (pages.slug, holder) IN (SELECT page_slug, holder FROM take_standings WHERE page_slug = pages.slug) THEN holder
        WHEN EXISTS (SELECT 1 FROM take_standings WHERE page_slug = pages.slug AND holder = 'brain') THEN 'brain'
        ELSE coalesce(holder, 'brain')
    END AS holder
FROM pages
JOIN page_rows USING (id)
WHERE EXISTS (SELECT 1 FROM page_chunks WHERE page_id = pages.id)
    AND (pages.slug, pages.prose_hash) NOT IN (SELECT slug, prose_hash FROM page_readings WHERE NOT is_failed)
    AND pages.prose_hash NOT IN (SELECT prose_hash FROM page_readings WHERE NOT is_failed AND slug NOT IN (SELECT slug FROM page_rows))
    AND (json_array_length(:slugs) = 0 OR pages.slug IN (SELECT value FROM json_each(:slugs)))
ORDER BY (SELECT total(is_failed) FROM page_readings WHERE slug = pages.slug AND prose_hash = pages.prose_hash), updated_on DESC, pages.slug
LIMIT :limit;
