-- version: 3
-- The takes that count in a score: those that can be checked and, with --dedup, are no repeat. With --holder, only
-- that holder's. One row per take.
SELECT
    id, page_slug, row_num, claim, holder, kind, weight, active, since_date, since_us, due_date, due_us, outcome_us,
    resolved_quality, coalesce(category, 'uncategorized') AS category, is_weight_exact, is_private
FROM take_standings
WHERE gate_failure IS NULL -- implied by the next line, but this is what the partial index says
    AND gated_out_because IS NULL
    AND passes_filter(only_forecasters, holder);
