-- version: 2
-- The passages that best match the search :terms, for the take at :page_slug and :row_num. They come only from
-- other pages that are dated after the take. One row per passage, best first.
SELECT pages.slug, pages.updated_on AS date, page_chunks.text
FROM take_standings AS take
CROSS JOIN page_search
CROSS JOIN page_chunks ON page_chunks.id = page_search.rowid
CROSS JOIN pages ON pages.id = page_chunks.page_id
WHERE take.page_slug = :page_slug AND take.row_num = :row_num
    AND page_search MATCH :terms
    AND pages.slug <> take.page_slug
    -- Cut to the length of since_date, so that a month-only date asks for a later month.
    AND (take.since_us IS NULL OR substr(pages.updated_on, 1, length(take.since_date)) > take.since_date)
ORDER BY bm25(page_search), pages.slug, page_chunks.id
LIMIT (SELECT evidence_passages FROM settings);
