-- version: 3
-- Drops the commits that have lost their place in the history, and all that was read or derived of any that is gone.
INSERT OR IGNORE INTO lost_commits
SELECT hash, repo_id, fix_key(author_name, author_email, authored_us, subject, 1) FROM commit_rows WHERE landing IS NULL;
DELETE FROM commit_rows WHERE landing IS NULL;

DELETE FROM commit_parents WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_paths WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_renames WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_trailers WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_titles WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM inner_pulls WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_marks WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_diffs WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM message_reviews WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM repair_marks WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM culprit_names WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM reverts WHERE revert_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM named_culprit_rows WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM repair_claims WHERE fix_id NOT IN (SELECT id FROM commit_rows);
