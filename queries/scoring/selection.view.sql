-- version: 1
-- The tallies that pass the run's filters, named for its grouping. One row stands for n records.
SELECT
    source,
    CASE (SELECT group_by FROM settings)
        WHEN 'forecaster' THEN forecaster
        WHEN 'category' THEN coalesce(category, 'uncategorized')
        WHEN 'repo' THEN coalesce(repo, 'none')
        WHEN 'month' THEN coalesce(strftime('%Y-%m', made_us / 1000000, 'unixepoch'), 'undated')
        ELSE 'all'
    END AS name,
    forecaster, category, repo, probability, outcome, presumed, unwatched, reason, n
FROM tallies
-- A ledger's own score counts its verdicts even if another ledger has a later copy.
WHERE iif((SELECT only_ledger_id FROM settings) IS NULL, NOT is_superseded, ledger_id = (SELECT only_ledger_id FROM settings))
    AND ((SELECT only_sources FROM settings) IS NULL OR source IN (SELECT value FROM settings, json_each(only_sources)))
    AND ((SELECT only_forecasters FROM settings) IS NULL OR forecaster IN (SELECT value FROM settings, json_each(only_forecasters)))
    AND ((SELECT only_repos FROM settings) IS NULL OR repo IN (SELECT value FROM settings, json_each(only_repos)))
    AND ((SELECT since_us FROM settings) IS NULL OR made_us >= (SELECT since_us FROM settings))
    AND ((SELECT until_us FROM settings) IS NULL OR made_us < (SELECT until_us FROM settings));
