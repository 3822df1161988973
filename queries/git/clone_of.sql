-- version: 1
-- The ingested repository, other than :repo_id, that a clone is a copy of. The clone is at :path, and its :mainline is a
-- JSON array of hashes from the tip down. :name, :web_url, :cloned_from and :is_shallow are as in `repos`. One row, or none.
WITH shared AS MATERIALIZED (
    SELECT repo_id, min(key) AS commits_ahead, max(landing) AS last_landing
    FROM json_each(:mainline) CROSS JOIN commit_rows ON hash = value AND is_mainline
    GROUP BY repo_id
)

SELECT id
FROM repos
LEFT JOIN shared ON repo_id = id
WHERE id <> :repo_id AND CASE
    -- With one remote, any common commit will do, and shallow clones need not even have that.
    WHEN web_url = :web_url COLLATE NOCASE OR cloned_from IN (:cloned_from, :path)
        OR id IN (SELECT repo_id FROM repo_clones WHERE path = :cloned_from)
        THEN repo_id IS NOT NULL OR :is_shallow OR shallow <> ''
    -- A fork is a project of its own.
    WHEN web_url IS NOT NULL AND :web_url IS NOT NULL THEN 0
    -- Projects from one template share their first commits, so one mainline must hold the other, or the names must agree.
    ELSE commits_ahead = 0 OR last_landing = (SELECT max(landing) FROM commit_rows WHERE repo_id = repos.id)
        OR repo_id IS NOT NULL AND name = :name
END
ORDER BY id
LIMIT 1;
