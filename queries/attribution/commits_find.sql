-- version: 2
-- The commits that :id names: by a hash or its start, or as #N by the pull request that it landed. One row per commit.
WITH named (id, is_whole) AS (
    SELECT id, hash = lower(:id) FROM commit_rows WHERE length(:id) >= 4 AND hash >= lower(:id) AND hash < lower(:id) || 'g' AND instr(hash, lower(:id)) = 1
    UNION
    SELECT commit_id, 1 FROM commit_titles WHERE :id GLOB '[#!][0-9]*' AND pull_request = substr(:id, 2)
    UNION
    SELECT commit_rows.id, 1 FROM pull_rows CROSS JOIN commit_rows ON hash = merge_hash WHERE :id GLOB '[#!][0-9]*' AND number = substr(:id, 2)
)

SELECT min(commit_rows.id) AS key, hash AS id, substr(hash, 1, 12) || ' (' || subject || ')' AS label, '' AS forecaster, is_whole
FROM named
CROSS JOIN commit_rows USING (id)
WHERE repo_id IN (SELECT id FROM selected_repos)
GROUP BY hash
LIMIT 5;
