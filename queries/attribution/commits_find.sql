-- version: 3
-- The commits that :id names: by a hash or its start, or as #N by the pull request that it landed. One row per commit.
WITH numbered (id) AS MATERIALIZED (
    SELECT commit_id FROM commit_titles WHERE :id GLOB '[#!][0-9]*' AND pull_request = substr(:id, 2)
    UNION
    SELECT change_id FROM pull_rows CROSS JOIN pull_changes ON pull_id = id AND is_last WHERE :id GLOB '[#!][0-9]*' AND number = substr(:id, 2)
),

-- Where a change has the number, a commit that only repeats it, as a cherry-pick does, is not meant.
landed AS MATERIALIZED (SELECT id FROM numbered WHERE change_of(id) = id),

named (id, is_whole) AS (
    SELECT id, hash = lower(:id) FROM commit_rows WHERE length(:id) >= 4 AND hash >= lower(:id) AND hash < lower(:id) || 'g' AND instr(hash, lower(:id)) = 1
    UNION
    SELECT id, 1 FROM numbered WHERE id IN landed OR NOT EXISTS (SELECT 1 FROM landed)
)

SELECT min(commit_rows.id) AS key, hash AS id, substr(hash, 1, 12) || ' (' || subject || ')' AS label, '' AS forecaster, is_whole
FROM named
CROSS JOIN commit_rows USING (id)
WHERE repo_id IN (SELECT id FROM selected_repos)
GROUP BY hash
LIMIT 5;
