-- version: 1
-- Forgets how far the pull requests of repository :source_id were fetched.
DELETE FROM pull_fetches WHERE repo_id = :source_id;
