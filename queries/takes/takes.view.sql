-- version: 3
-- public
-- Every take, with the field names that `calib ingest` reads, so that an export can be read back. One row per
-- take.
SELECT
    id, page_slug, row_num, claim, holder, kind, weight, since_date, until_date, source, active, superseded_by,
    resolved_quality,
    CASE resolved_quality WHEN 'correct' THEN 1 WHEN 'incorrect' THEN 0 END AS resolved_outcome,
    resolved_at, resolved_value, resolved_unit, resolved_source, resolved_by,
    falsifiability, category AS falsifiability_category, classified_by, due_date, outcome_date,
    gated_out_because IS NULL AS is_gradeable, gated_out_because, is_weight_exact
FROM take_standings
ORDER BY page_slug, row_num
keep_whole();
