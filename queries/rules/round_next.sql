-- version: 1
-- The pass and round that a calibration of :repo would be now. One row.
WITH latest AS (
    SELECT pass, round, stop_reason IS NOT NULL AS is_over FROM rule_rounds WHERE repo = :repo
    UNION ALL
    SELECT 0, 0, 1
    ORDER BY pass DESC, round DESC
    LIMIT 1
)
SELECT pass + is_over AS pass, iif(is_over, 1, round + 1) AS round FROM latest;
