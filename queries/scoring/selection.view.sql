-- version: 1
-- The records that pass the run's filters, named for its grouping. One row stands for n records
-- that are alike in everything that a statistic looks at.
WITH tallies AS (
    SELECT source, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, n
    FROM (SELECT verdict_id, n FROM verdict_tallies LIMIT -1) AS verdict_tallies -- the limit keeps this the outer loop
    CROSS JOIN verdict_outcomes ON verdict_outcomes.verdict_id = verdict_tallies.verdict_id
    -- A ledger's own score counts its verdicts even if another ledger has a later copy.
    WHERE coalesce(ledger_id = (SELECT only_ledger_id FROM settings), NOT is_superseded)

    UNION ALL
    SELECT source, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, 1
    FROM records
    WHERE source <> 'verdicts' AND (SELECT only_ledger_id FROM settings) IS NULL
)

SELECT
    source,
    CASE (SELECT group_by FROM settings)
        WHEN 'forecaster' THEN forecaster
        WHEN 'category' THEN coalesce(category, 'uncategorized')
        WHEN 'repo' THEN coalesce(repo, 'none')
        WHEN 'month' THEN coalesce(strftime('%Y-%m', made_us / 1000000, 'unixepoch'), 'undated')
        ELSE 'all'
    END AS name,
    repo, probability, outcome, presumed, unwatched, reason, n
FROM tallies
WHERE ((SELECT only_sources FROM settings) IS NULL OR source IN (SELECT value FROM settings, json_each(only_sources)))
    AND ((SELECT only_forecasters FROM settings) IS NULL OR forecaster IN (SELECT value FROM settings, json_each(only_forecasters)))
    AND ((SELECT only_repos FROM settings) IS NULL OR repo IN (SELECT value FROM settings, json_each(only_repos)))
    AND ((SELECT since_us FROM settings) IS NULL OR made_us >= (SELECT since_us FROM settings))
    AND ((SELECT until_us FROM settings) IS NULL OR made_us < (SELECT until_us FROM settings));
