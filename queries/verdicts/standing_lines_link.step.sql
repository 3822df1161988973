-- version: 2
-- Stores with each verdict the log line that decides it, so that an index can set apart the many verdicts
-- that have none. Covers ledger :source_id, or all if that is null.
UPDATE verdict_rows INDEXED BY verdict_rows_singular SET standing_line_id = NULL
WHERE standing_line_id IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM falsification_rows WHERE event_id = verdict_rows.standing_line_id AND NOT is_repeat);

UPDATE verdict_rows SET standing_line_id = linked.line_id
FROM (
    SELECT verdict_keys.verdict_id, standing_lines.event_id AS line_id
    FROM source_rows
    CROSS JOIN standing_lines ON standing_lines.ledger_id = source_rows.id
    CROSS JOIN verdict_keys ON verdict_keys.hash = standing_lines.hash AND verdict_keys.ledger_id = standing_lines.ledger_id
    WHERE source_rows.id = coalesce(:source_id, source_rows.id)
        -- Asking the index first spares reading a page of verdicts for every line.
        AND NOT EXISTS (
            SELECT 1 FROM verdict_rows INDEXED BY verdict_rows_singular
            WHERE standing_line_id IS NOT NULL AND standing_line_id = standing_lines.event_id)
    LIMIT -1 -- keeps the planner from starting at verdict_rows
) AS linked
WHERE verdict_rows.event_id = linked.verdict_id;
