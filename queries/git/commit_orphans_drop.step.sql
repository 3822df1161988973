-- version: 1
-- Drops all that was read or derived of commits that are no longer stored.
DELETE FROM commit_parents WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_paths WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_renames WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_trailers WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_titles WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_marks WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM commit_diffs WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM repair_marks WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM culprit_names WHERE commit_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM reverts WHERE revert_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM named_culprit_rows WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM repair_claims WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM traced_fixes WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM fix_lines WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM suspect_rows WHERE fix_id NOT IN (SELECT id FROM commit_rows);
DELETE FROM suspect_ranks WHERE fix_id NOT IN (SELECT id FROM commit_rows);
