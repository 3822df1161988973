-- version: 1
-- Forgets which periods were reconciled for source :source_id, which may be a ledger or a repository.
DELETE FROM watches WHERE :source_id IN (ledger_id, repo_id);
