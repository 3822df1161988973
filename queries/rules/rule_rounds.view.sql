-- version: 2
-- public
-- Lists the rounds of `calib rules calibrate` whose decisions were applied. One row per round.
-- The pool is the number of files that have no rule. stop_reason says why no further round is needed, or is null if one is.
SELECT
    repo, pass, round, proposal_id, approved_by,
    iso_time(at_us) AS applied_at,
    rules_written, pool_before, pool_after,
    CASE
        WHEN round >= most_rounds THEN iif(most_rounds = 3, 'there is never a fourth round', 'it was the last round allowed')
        WHEN rules_written < fewest_rules_per_round THEN 'it wrote fewer than ' || fewest_rules_per_round || ' rules'
        WHEN (pool_before - pool_after) * 100 < pool_before * least_pool_percent THEN 'it took less than ' || least_pool_percent || '% off the pool'
    END AS stop_reason
FROM rule_round_rows, settings
ORDER BY repo, pass, round;
