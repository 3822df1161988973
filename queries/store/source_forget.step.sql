-- version: 1
-- Drops source :source_id with its events and commits. Typed tables are derived again afterwards.
DELETE FROM event_rows WHERE read_id IN (SELECT read_id FROM file_reads WHERE source_id = :source_id);
DELETE FROM problem_rows WHERE event_id NOT IN (SELECT id FROM event_rows);
DELETE FROM reads WHERE file_id IN (SELECT id FROM files WHERE source_id = :source_id);
DELETE FROM files WHERE source_id = :source_id;
DELETE FROM page_rows WHERE source_id = :source_id;
DELETE FROM watches WHERE :source_id IN (ledger_id, repo_id);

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

DELETE FROM source_rows WHERE id = :source_id;
