-- version: 1
-- The verdicts that the run judges by evidence, and whose change has been merged. `blind_spot` says why that change could
-- not show the verdict to be wrong. One row per verdict.
SELECT
    verdict_id, verdict, change_id,
    merged_us + days_us(within_days) AS due_us,
    has_settled(merged_us, known_us) AND merged_us >= lookback_start(lookback_days) AS is_settled,
    CASE
        WHEN tied_by = 'files' AND NOT is_last_word(said) THEN 'amended'
        WHEN verdict = 'PASS' THEN NULL
        WHEN tied_by = 'files' THEN 'not merged'
        -- A gate that looks again has been shown something new.
        WHEN coalesce(is_amended, NOT is_last_word(said)) THEN 'amended'
    END AS blind_spot
FROM settings
CROSS JOIN verdict_changes AS said INDEXED BY verdict_changes_by_naming
CROSS JOIN repos ON repos.id = repo_id
WHERE by_evidence(names_change) AND merged_us <= now_us;
