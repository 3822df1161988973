-- version: 4
-- Tells from its path what each file is that a commit of repository :repo_id, from :first_commit_id on, touches.
-- The team's file comes first. One row of path_kinds per repository and path.
DELETE FROM path_kinds WHERE :first_commit_id = 0 AND repo_id = :repo_id;

WITH fresh AS MATERIALIZED (
    SELECT id, '/' || lower(path) AS lower_path, given_kind(:repo_id, path) AS team_kind
    FROM paths
    WHERE id IN (SELECT path_id FROM commit_rows CROSS JOIN commit_paths ON commit_id = id WHERE id >= :first_commit_id AND +repo_id = :repo_id)
        AND NOT EXISTS (SELECT 1 FROM path_kinds WHERE path_id = paths.id AND repo_id = :repo_id)
)

INSERT INTO path_kinds (path_id, repo_id, kind)
SELECT id, :repo_id, coalesce(team_kind, usual_kind(lower_path))
FROM fresh;
