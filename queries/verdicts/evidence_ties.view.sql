-- version: 2
-- The verdicts that the run judges by evidence, and whose change has been merged. `blind_spot` says why that change could
-- not show the verdict to be wrong. One row per verdict.
SELECT
    verdict_id, verdict,
    merged_us + days_us(within_days) AS due_us,
    has_settled(merged_us, known_us) AS is_settled,
    CASE
        WHEN verdict = 'FAIL' AND is_amended THEN 'amended'
        WHEN verdict = 'FAIL' AND tied_by = 'files' THEN 'not merged'
        -- Where the history does not tell, a gate that looks again has been shown something new.
        WHEN is_amended IS NULL AND (verdict = 'FAIL' OR tied_by = 'files') AND NOT is_last_word(said) THEN 'amended'
        WHEN merged_us < lookback_start(lookback_days) THEN 'not checked'
    END AS blind_spot
FROM settings
CROSS JOIN verdict_changes AS said INDEXED BY verdict_changes_by_naming
CROSS JOIN repos ON repos.id = repo_id
WHERE names_change >= least_naming(attribution) AND merged_us <= now_us;
