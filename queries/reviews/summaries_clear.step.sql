-- version: 2
-- Drops the bots' summaries that were found, so that all text is searched again.
DELETE FROM pull_summaries;
DELETE FROM message_reviews;
DELETE FROM summary_searches;
INSERT OR IGNORE INTO stale_changes SELECT repo_id, landing FROM commit_rows WHERE is_mainline;
