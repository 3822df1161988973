-- version: 3
-- Each take as it counts now. It joins what the input said with what calib has learned since, its class and its
-- resolution, and says why the take cannot be graded if it cannot. One row per page and row number.
SELECT
    current_takes.page_slug || '#' || current_takes.row_num AS id,
    current_takes.page_slug,
    current_takes.row_num,
    current_takes.take_id,
    given.claim, given.holder, given.kind, given.weight, given.source, given.active, given.superseded_by,
    given.since_date, given.since_us, given.until_date, given.due_date, given.due_us,
    iif(learned.event_id, learned.resolved_quality, given.resolved_quality) AS resolved_quality,
    iif(learned.event_id, learned.resolved_at, given.resolved_at) AS resolved_at,
    iif(learned.event_id, learned.resolved_value, given.resolved_value) AS resolved_value,
    iif(learned.event_id, learned.resolved_unit, given.resolved_unit) AS resolved_unit,
    iif(learned.event_id, learned.resolved_source, given.resolved_source) AS resolved_source,
    iif(learned.event_id, learned.resolved_by, given.resolved_by) AS resolved_by,
    coalesce(learned.outcome_date, given.outcome_date) AS outcome_date,
    coalesce(learned.outcome_us, given.outcome_us) AS outcome_us,
    current_takes.falsifiability,
    current_takes.category,
    coalesce((
        SELECT classified_by FROM take_classes
        WHERE event_id = current_takes.class_id AND (is_manual OR given.falsifiability IS NULL OR given.falsifiability_category IS NULL)
    ), given.classified_by) AS classified_by,
    current_takes.duplicate_of,
    current_takes.gate_failure,
    CASE
        WHEN current_takes.duplicate_of IS NOT NULL AND (SELECT dedup FROM settings) THEN 'duplicate'
        WHEN current_takes.gate_failure IS NOT NULL THEN current_takes.gate_failure
        WHEN current_takes.falsifiability IS NULL AND (SELECT require_falsifiability FROM settings) THEN 'no falsifiability'
    END AS gated_out_because,
    given.is_weight_exact,
    current_takes.class_id,
    -- Whoever calls a claim a bet, gives it a due date or says how it turned out has shown that it can be checked.
    given.kind = 'bet' OR given.due_date IS NOT NULL
        OR coalesce(learned.resolved_quality, given.resolved_quality, 'unresolvable') <> 'unresolvable' AS is_bet,
    current_takes.page_slug IN (SELECT slug FROM guarded_pages WHERE is_private) AS is_private
FROM current_takes
CROSS JOIN take_rows AS given ON given.event_id = current_takes.take_id
LEFT JOIN take_resolutions AS learned ON learned.event_id = (
    SELECT max(event_id)
    FROM take_resolutions
    WHERE page_slug = current_takes.page_slug AND row_num = current_takes.row_num AND claim = given.claim
        -- Only a person's correction overrides a resolution in the input.
        AND (is_forced OR given.resolved_quality IS NULL)
) AND learned.resolved_quality IS NOT NULL;
