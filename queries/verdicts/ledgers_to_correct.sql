-- version: 1
-- The ledgers in which a person could correct the verdict with event id :key. One row per ledger: first the
-- one whose manual line counts now, so that a new line replaces it, and then the latest copy's.
WITH places (ledger_id, has_manual_line, verdict_id) AS (
    SELECT ledger_id, 1, 0 FROM manual_lines WHERE hash = (SELECT hash FROM verdict_rows WHERE event_id = :key)
    UNION ALL
    SELECT ledger_id, 0, verdict_id FROM verdict_keys WHERE hash = (SELECT hash FROM verdict_rows WHERE event_id = :key)
)

SELECT source_rows.id, kind, path, options, failure
FROM places
JOIN source_rows ON source_rows.id = places.ledger_id
GROUP BY source_rows.id
ORDER BY failure IS NOT NULL, max(has_manual_line) DESC, max(verdict_id) DESC;
