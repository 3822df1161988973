-- version: 3
-- Everything ingested that could be a forecast, in one shape; `reason` is null for those that
-- are scored. One row per source and id.
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, unwatched_because
FROM verdict_outcomes
-- A ledger's own score counts its verdicts even if another ledger has a later copy.
WHERE coalesce(ledger_id = (SELECT only_ledger_id FROM settings), NOT is_superseded)

UNION ALL
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, NULL
FROM take_outcomes
WHERE (SELECT only_ledger_id FROM settings) IS NULL

UNION ALL
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, NULL
FROM import_outcomes
WHERE (SELECT only_ledger_id FROM settings) IS NULL;
