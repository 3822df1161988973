-- version: 3
-- Drops repository :source_id with its commits. The rebuild that follows drops what was read of them.
DELETE FROM commit_rows WHERE repo_id = :source_id;
DELETE FROM lost_commits WHERE repo_id = :source_id;
DELETE FROM repo_clones WHERE repo_id = :source_id;
DELETE FROM mailmap WHERE repo_id = :source_id;
DELETE FROM issue_mentions WHERE repo_id = :source_id;
DELETE FROM repo_agents WHERE repo_id = :source_id;
DELETE FROM agent_notes WHERE repo_id = :source_id;
DELETE FROM team_settings WHERE repo_id = :source_id;
DELETE FROM path_kinds WHERE repo_id = :source_id;
DELETE FROM repo_names WHERE repo_id = :source_id;
DELETE FROM repos WHERE id = :source_id;
