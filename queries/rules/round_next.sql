-- version: 1
-- Numbers the next round of `calib rules calibrate` in :repo. One row.
-- A pass is a series of rounds. Once a round has a reason to stop, the next one starts a new pass.
WITH latest AS (
    SELECT pass, round, stop_reason IS NOT NULL AS is_over FROM rule_rounds WHERE repo = :repo
    UNION ALL
    SELECT 0, 0, 1
    ORDER BY pass DESC, round DESC
    LIMIT 1
)
SELECT pass + is_over AS pass, iif(is_over, 1, round + 1) AS round FROM latest;
