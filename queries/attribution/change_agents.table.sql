-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- The coding agents that signed any commit of a change. One row per change and agent.
WITH commits AS MATERIALIZED (
    SELECT id, repo_id, landing, parent_count, author_email, author_name FROM due_changes CROSS JOIN commit_rows USING (repo_id, landing)
),

signatures (commit_id, repo_id, landing, field, value, is_assistant) AS MATERIALIZED (
    -- Whoever pressed the merge button did not write the change.
    SELECT id, repo_id, landing, 'email', lower(author_email), 0 FROM commits WHERE parent_count < 2
    UNION ALL
    SELECT id, repo_id, landing, 'name', lower(author_name), 0 FROM commits WHERE parent_count < 2
    UNION ALL
    SELECT id, repo_id, landing, iif(kind IN ('co-author', 'assisted-by'), 'email', kind), value, kind = 'assisted-by'
    FROM commits CROSS JOIN commit_trailers ON commit_id = id
    WHERE +kind IN ('co-author', 'assisted-by', 'made-with', 'amp-thread-id')
),

known AS MATERIALIZED (
    SELECT field, value, agent, repo_id AS only_repo_id
    FROM (SELECT DISTINCT field, value FROM signatures) JOIN agents USING (field)
    WHERE value GLOB pattern
),

signed AS MATERIALIZED (
    SELECT commit_id, repo_id, landing, agent
    FROM signatures CROSS JOIN known USING (field, value)
    WHERE repo_id = coalesce(only_repo_id, repo_id)
)

SELECT repo_id, landing, agent FROM signed
UNION
SELECT repo_id, landing, 'other agent' FROM signatures WHERE is_assistant AND commit_id NOT IN (SELECT commit_id FROM signed);
