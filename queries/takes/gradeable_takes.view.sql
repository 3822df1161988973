-- version: 1
-- The takes that pass dedup and the gate, of the holders that the run selects. One row per take.
SELECT
    id, page_slug, row_num, claim, holder, kind, weight, active, since_date, since_us, due_date, due_us, outcome_us,
    resolved_quality, coalesce(category, 'uncategorized') AS category
FROM take_standings
WHERE gate_failure IS NULL -- implied by the next line, but this is what the partial index says
    AND gated_out_because IS NULL
    AND ((SELECT only_forecasters FROM settings) IS NULL OR holder IN (SELECT value FROM settings, json_each(only_forecasters)));
