-- version: 1
-- Drops the commits of source :source_id, and all that was read of them.
DELETE FROM commit_rows WHERE repo_id = :source_id;
DELETE FROM commit_parents WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_paths WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_renames WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM traced_fixes WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM fix_lines WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM mailmap WHERE repo_id = :source_id;
DELETE FROM issue_mentions WHERE repo_id = :source_id;
DELETE FROM repo_names WHERE repo_id = :source_id;
DELETE FROM repos WHERE id = :source_id;
