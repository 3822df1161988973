-- version: 1
-- In place of walkback, blames each open verdict that covers a culprit, for the first fix in the window.
-- Adds one row to `findings` per verdict.
INSERT OR IGNORE INTO findings (via, verdict_id, commit_id, commit_hash, confidence, is_cross_cut, chain)
SELECT 'evidence', verdict_id, fix_id, fix_hash, iif(evidence = 'context', 'medium', 'high'), 0, chain
FROM verdict_blames AS blames
JOIN windows USING (ledger_id, repo_id)
WHERE fixed_us >= windows.from_us
    AND EXISTS (SELECT 1 FROM open_verdicts WHERE verdict_id = blames.verdict_id AND made_us IS NOT NULL AND NOT is_falsified)
ORDER BY fixed_us, fix_id, verdict_id;
