-- version: 1
-- The culprit by line evidence alone: the newest suspect, passing over one that is both old and slight,
-- such as a rename long ago that brushed one line of the faulty block. It reads no commit message.
-- One row per fix that has a suspect.
WITH aged AS (
    SELECT line_suspects.*, max(0, fix.committed_us - line_suspects.committed_us) / 86400e6 AS days
    FROM line_suspects
    CROSS JOIN commit_rows AS fix ON fix.id = line_suspects.fix_id
),

-- Lines that a fix leaves alone say less the longer they have stood.
faded AS (SELECT *, weight / iif(evidence = 'context', sqrt(1 + coalesce(days, 0)), 1) AS strength FROM aged),

judged AS (
    SELECT *, days <= 30 AS is_recent, 3 * strength >= 2 * max(strength) OVER (PARTITION BY fix_id) AS is_weighty FROM faded
),

ranked AS (
    SELECT *, row_number() OVER (PARTITION BY fix_id ORDER BY committed_us DESC, origin_id DESC) AS rank
    FROM judged
    WHERE is_recent OR is_weighty
)

SELECT fix_id, origin_id AS culprit_id, evidence FROM ranked WHERE rank = 1;
