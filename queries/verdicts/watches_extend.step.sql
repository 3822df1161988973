-- version: 3
-- Notes the period that the reconciliation in progress has covered. One row of `watches` per
-- ledger and repository.
INSERT INTO watches (ledger_id, repo_id, from_us, until_us, last_commit_id, last_event_id, repo_revision)
SELECT
    windows.ledger_id,
    windows.repo_id,
    known_from(windows.repo_id, windows.from_us),
    -- Nothing is known of the time after the last fetch.
    min(windows.until_us, coalesce((SELECT known_us FROM repos WHERE id = windows.repo_id), 0)),
    coalesce((SELECT max(id) FROM commit_rows), 0),
    coalesce((SELECT max(id) FROM event_rows), 0),
    (SELECT revision FROM repos WHERE id = windows.repo_id)
FROM windows
JOIN source_rows ON source_rows.id = windows.repo_id
-- A repository that could not be read may have fixes that nobody has seen.
WHERE source_rows.failure IS NULL OR source_rows.read_us >= windows.until_us
    OR NOT EXISTS (SELECT 1 FROM watches WHERE ledger_id = windows.ledger_id AND repo_id = windows.repo_id)
ON CONFLICT DO UPDATE SET
    -- After a gap, the earlier period no longer counts: the gap may hide the fix of any older verdict.
    from_us = iif(excluded.from_us <= until_us, min(from_us, excluded.from_us), excluded.from_us),
    until_us = max(until_us, excluded.until_us),
    -- A fixed lookback may have passed over late arrivals.
    last_commit_id = iif(:lookback_days > 0, last_commit_id, excluded.last_commit_id),
    repo_revision = iif(:lookback_days > 0, repo_revision, excluded.repo_revision),
    last_event_id = iif(:lookback_days > 0, last_event_id, excluded.last_event_id);
