-- version: 1
-- The coding agents that signed any commit of a change. One row per change and agent.
WITH signatures (commit_id, field, value, is_assistant) AS MATERIALIZED (
    -- Whoever pressed the merge button did not write the change.
    SELECT id, 'email', lower(author_email), 0 FROM commit_rows WHERE parent_count < 2
    UNION ALL
    SELECT id, 'name', lower(author_name), 0 FROM commit_rows WHERE parent_count < 2
    UNION ALL
    SELECT commit_id, iif(kind IN ('co-author', 'assisted-by'), 'email', kind), value, kind = 'assisted-by'
    FROM commit_trailers
    WHERE kind IN ('co-author', 'assisted-by', 'made-with', 'amp-thread-id')
),

known AS MATERIALIZED (
    SELECT field, value, agent, repo_id AS only_repo_id FROM (SELECT DISTINCT field, value FROM signatures) JOIN agents USING (field) WHERE value GLOB pattern
),

signed AS MATERIALIZED (
    SELECT commit_id, repo_id, landing, agent
    FROM known
    JOIN signatures USING (field, value)
    CROSS JOIN commit_rows ON id = commit_id AND repo_id = coalesce(only_repo_id, repo_id)
)

SELECT repo_id, landing, agent FROM signed WHERE landing > 0
UNION
SELECT repo_id, landing, 'other agent'
FROM signatures
CROSS JOIN commit_rows ON id = commit_id
WHERE is_assistant AND +landing > 0 AND commit_id NOT IN (SELECT commit_id FROM signed);
