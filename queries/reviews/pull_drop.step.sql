-- version: 1
-- Drops the copy :pull_id of a pull request, to make way for a later one.
DELETE FROM pull_rows WHERE id = :pull_id;
DELETE FROM pull_commits WHERE pull_id = :pull_id;
DELETE FROM pull_remarks WHERE pull_id = :pull_id;
DELETE FROM pull_summaries WHERE pull_id = :pull_id;
