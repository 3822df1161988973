-- version: 1
-- The takes that `takes list` shows: those whose slug starts with :page and, unless it is empty, of the category
-- :category. The flags :gradeable and :pending narrow them further. One row per take.
SELECT *
FROM takes
WHERE passes_filter(only_forecasters, holder)
    AND instr(page_slug, :page) = 1
    AND :category IN ('', coalesce(falsifiability_category, 'uncategorized'))
    AND (is_gradeable OR NOT :gradeable)
    AND (resolved_quality IS NULL OR NOT :pending);
