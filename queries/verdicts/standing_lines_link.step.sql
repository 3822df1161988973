-- version: 1
-- Points each verdict at its standing line, so that an index can set apart those that have none.
UPDATE verdict_rows INDEXED BY verdict_rows_singular SET standing_line_id = NULL
WHERE standing_line_id IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM falsification_rows WHERE event_id = verdict_rows.standing_line_id);

UPDATE verdict_rows SET standing_line_id = linked.line_id
FROM (
    SELECT verdict_keys.verdict_id, standing_lines.event_id AS line_id
    FROM standing_lines
    CROSS JOIN verdict_keys ON verdict_keys.hash = standing_lines.hash AND verdict_keys.ledger_id = standing_lines.ledger_id
    LIMIT -1 -- keeps the planner from starting at verdict_rows
) AS linked
WHERE verdict_rows.event_id = linked.verdict_id AND verdict_rows.standing_line_id IS NOT linked.line_id;
