-- version: 2
-- Each of refutable_verdicts, with the repositories whose commits may refute it. One row per verdict and repository.
SELECT verdict_id, hash, made_us, ledger_id, is_backfilled, repo_aliases.repo_id, is_falsified, via
FROM refutable_verdicts
CROSS JOIN repo_aliases ON repo_aliases.name = refutable_verdicts.repo;
