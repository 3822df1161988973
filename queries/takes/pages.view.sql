-- version: 1
-- Markdown pages, dated by their front matter, else their last commit, else their file. One row per
-- source and slug.
SELECT
    id,
    slug,
    (SELECT path FROM source_rows WHERE id = source_id) AS directory,
    date(coalesce(stated_us, committed_us, modified_us) / 1000000, 'unixepoch') AS updated_on,
    CASE WHEN stated_us IS NOT NULL THEN 'front matter' WHEN committed_us IS NOT NULL THEN 'commit' ELSE 'file' END AS dated_by,
    prose_hash
FROM page_rows;
