-- version: 2
-- Forgets how far the pull requests of repository :source_id were fetched, and its team's patterns.
DELETE FROM pull_fetches WHERE repo_id = :source_id;
DELETE FROM skipped_pulls WHERE repo_id = :source_id;
DELETE FROM team_review_patterns WHERE repo_id = :source_id;
