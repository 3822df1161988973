-- version: 1
-- How many takes can be graded, and how many cannot for each reason. One row.
WITH counted AS (
    SELECT
        count(*) AS takes,
        count(*) FILTER (WHERE gated_out_because = 'duplicate') AS duplicates,
        count(*) FILTER (WHERE gated_out_because IS NULL) AS gradeable,
        count(*) FILTER (WHERE gated_out_because = 'not a prediction') AS not_prediction,
        count(*) FILTER (WHERE gated_out_because = 'low falsifiability') AS low_falsifiability,
        count(*) FILTER (WHERE gated_out_because = 'no falsifiability') AS no_falsifiability,
        count(*) FILTER (WHERE is_open) AS unclassified,
        count(*) FILTER (WHERE gated_out_because IS NULL AND NOT is_open) AS falsifiable
    FROM (
        SELECT gated_out_because, falsifiability IS NULL AND gate_failure IS NULL AND gated_out_because IS NOT 'duplicate' AS is_open
        FROM take_standings
    )
)

SELECT
    takes, duplicates, gradeable, not_prediction, low_falsifiability, no_falsifiability, unclassified,
    -- A take that nobody has classified says nothing about the rate.
    1.0 * falsifiable / nullif(takes - duplicates - unclassified, 0) AS falsifiability_rate
FROM counted;
