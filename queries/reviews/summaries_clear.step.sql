-- version: 1
-- Drops the bots' summaries that were found, so that all text is searched again.
DELETE FROM pull_summaries;
DELETE FROM message_reviews;
DELETE FROM summary_searches;
