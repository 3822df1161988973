-- version: 1
-- Moves what is filed under a page's path, such as people/Noor Vale, to its slug, people/noor-vale. Earlier
-- releases used the path as the slug, and their resolutions, verdicts and added takes must stay with the page. The
-- events themselves do not change.
UPDATE take_rows AS take SET page_slug = (SELECT slug FROM slug_aliases WHERE alias = take.page_slug)
WHERE page_slug IN (SELECT alias FROM slug_aliases)
    -- A take keeps its id if it would replace another claim, as when takes were added under both spellings.
    AND NOT EXISTS (
        SELECT 1
        FROM slug_aliases
        CROSS JOIN take_rows AS other ON other.page_slug = slug_aliases.slug AND other.row_num = take.row_num
        WHERE alias = take.page_slug AND other.claim <> take.claim
    );

UPDATE take_resolutions SET page_slug = (SELECT slug FROM slug_aliases WHERE alias = page_slug)
WHERE page_slug IN (SELECT alias FROM slug_aliases)
    AND NOT EXISTS (SELECT 1 FROM take_rows WHERE page_slug = take_resolutions.page_slug AND row_num = take_resolutions.row_num);

UPDATE judgement_rows SET page_slug = (SELECT slug FROM slug_aliases WHERE alias = page_slug)
WHERE page_slug IN (SELECT alias FROM slug_aliases)
    AND NOT EXISTS (SELECT 1 FROM take_rows WHERE page_slug = judgement_rows.page_slug AND row_num = judgement_rows.row_num);

UPDATE page_readings SET slug = (SELECT slug_aliases.slug FROM slug_aliases WHERE alias = page_readings.slug)
WHERE slug IN (SELECT alias FROM slug_aliases);
