-- version: 3
-- The passages that best match the search :terms, for the take at :page_slug and :row_num. They come only from
-- other pages that are dated after the take. One row per passage, best first. If a page says how it marks its
-- results, that follows its best passage.
WITH best AS MATERIALIZED (
    SELECT pages.id AS page_id, pages.slug, pages.updated_on AS date, page_chunks.text, bm25(page_search) AS distance, page_chunks.id
    FROM take_standings AS take
    CROSS JOIN page_search
    CROSS JOIN page_chunks ON page_chunks.id = page_search.rowid
    CROSS JOIN pages ON pages.id = page_chunks.page_id
    WHERE take.page_slug = :page_slug AND take.row_num = :row_num
        AND page_search MATCH :terms
        AND pages.slug <> take.page_slug
        -- Cut to the length of since_date, so that a month-only date asks for a later month.
        AND (take.since_us IS NULL OR substr(pages.updated_on, 1, length(take.since_date)) > take.since_date)
    ORDER BY distance, pages.slug, page_chunks.id
    LIMIT (SELECT evidence_passages FROM settings)
),

result_keys AS (
    SELECT best.slug, date, results_key AS text, min(distance) AS distance, best.id
    FROM best
    JOIN page_rows ON page_rows.id = page_id
    GROUP BY page_id
    HAVING NOT max(instr(best.text, results_key))
)

SELECT slug, date, text
FROM (SELECT slug, date, text, distance, id, 0 AS is_key FROM best UNION ALL SELECT *, 1 FROM result_keys)
ORDER BY distance, slug, id, is_key;
