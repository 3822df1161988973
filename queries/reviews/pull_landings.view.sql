-- version: 1
-- When each stored pull request landed, and in which repository. Both are null where they are unknown. One row per pull request.
SELECT
    id, author,
    coalesce(merged_us, (SELECT min(landed_us) FROM pull_changes WHERE pull_id = id)) AS merged_us,
    (SELECT min(repo_id) FROM pull_changes WHERE pull_id = id) AS repo_id
FROM pull_rows;
