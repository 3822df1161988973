-- version: 1
-- Drops what was noted of reconciling source :source_id, be it a ledger or a repository.
DELETE FROM watches WHERE :source_id IN (ledger_id, repo_id);
