-- version: 2
-- public
-- The Markdown pages that have been read. A page is dated by what it states in its front matter or file name, else
-- by its last commit, else by when its file changed. One row per directory and slug.
SELECT
    id,
    slug,
    (SELECT path FROM source_rows WHERE id = source_id) AS directory,
    date(coalesce(stated_us, committed_us, modified_us) / 1000000, 'unixepoch') AS updated_on,
    CASE
        WHEN is_dated_by_name THEN 'file name'
        WHEN stated_us IS NOT NULL THEN 'front matter'
        WHEN committed_us IS NOT NULL THEN 'commit'
        ELSE 'file'
    END AS dated_by,
    prose_hash
FROM page_rows;
