-- version: 3
-- refills: (repo_id, landing) IN stale_changes
-- The coding agents that signed a change, in its commits, their notes or its pull request, each with the model if the mark
-- names one. One row per change, agent and model; the model is null only if none of that agent's marks names one.
WITH wordings AS MATERIALIZED (SELECT * FROM agent_wordings),

commits AS NOT MATERIALIZED (
    SELECT change_id, commit_rows.* FROM due_changes CROSS JOIN change_commits USING (repo_id, landing) CROSS JOIN commit_rows ON id = commit_id
),

pulls AS MATERIALIZED (
    SELECT change_id, repo_id, lower(author) AS login, body
    FROM due_changes
    CROSS JOIN pull_changes USING (repo_id, landing)
    CROSS JOIN pull_rows ON id = pull_changes.pull_id
    CROSS JOIN pull_remarks ON pull_remarks.pull_id = id AND kind = 'description'
),

-- The bots that update dependencies quote other projects' release notes.
texts (change_id, repo_id, text) AS NOT MATERIALIZED (
    SELECT change_id, repo_id, message FROM commits WHERE NOT updates_dependencies(author_email)
    UNION ALL
    SELECT change_id, repo_id, body FROM pulls WHERE NOT updates_dependencies(coalesce(login, ''))
),

trailers AS MATERIALIZED (
    SELECT change_id, repo_id, kind, value, name
    FROM commits CROSS JOIN commit_trailers ON commit_id = id
    WHERE +kind IN ('co-author', 'assisted-by', 'generated-by', 'made-with', 'amp-thread-id', 'entire-checkpoint')
),

-- A `signer` goes by its address alone. A `claim` names a tool that may be an agent, and a `record` one that surely is.
marks (change_id, repo_id, kind, address, words, model) AS MATERIALIZED (
    -- Whoever pressed the merge button did not write the change.
    SELECT DISTINCT
        change_id, repo_id, iif(author_name LIKE '% (aider)', 'record', 'signer'), lower(author_email),
        iif(author_name LIKE '% (aider)', 'aider', author_name), ''
    FROM commits WHERE parent_count < 2
    UNION ALL
    SELECT change_id, repo_id, 'signer', login || '[bot]@users.noreply.github.com', '', '' FROM pulls WHERE login IS NOT NULL
    UNION ALL
    SELECT change_id, repo_id, iif(kind = 'co-author', 'signer', 'claim'), iif(value LIKE '%@%', value, ''), name, ''
    FROM trailers WHERE kind NOT IN ('amp-thread-id', 'entire-checkpoint')
    UNION ALL
    SELECT change_id, repo_id, 'record', '', 'amp', '' FROM trailers WHERE kind = 'amp-thread-id'
    UNION ALL
    SELECT change_id, trailers.repo_id, 'record', '', coalesce(tool, ''), coalesce(model, '')
    FROM trailers LEFT JOIN agent_notes ON (agent_notes.repo_id, about) = (trailers.repo_id, value)
    WHERE kind = 'entire-checkpoint'
    UNION ALL
    SELECT change_id, commits.repo_id, 'record', '', tool, model
    FROM (SELECT 1 FROM agent_notes LIMIT 1) CROSS JOIN commits CROSS JOIN agent_notes ON (agent_notes.repo_id, about) = (commits.repo_id, hash)
    WHERE tool <> ''
    UNION ALL
    SELECT change_id, repo_id, iif(instr(value, '🤖'), 'record', 'claim'), '', regexp_erase(footer_trimmings, value), ''
    FROM wordings CROSS JOIN texts CROSS JOIN json_each(regexp_all(footer, excerpts('generated ', text) || char(10) || excerpts('made with', text)))
    WHERE (instr(text, 'enerated with') OR instr(text, 'enerated by') OR instr(text, 'Made with')) AND NOT value REGEXP unticked
),

distinct_marks AS MATERIALIZED (
    SELECT repo_id, kind, address, words, model, trim(regexp_erase(context_size, words)) AS plain
    FROM (SELECT DISTINCT repo_id, kind, address, words, model FROM marks), wordings
),

known AS MATERIALIZED (
    SELECT
        agent,
        '^(?:' || concat_ws('|', addresses, '(?:\d+\+)?(?:' || accounts || ')@users\.noreply\.[\w.-]+', '\z.') || ')$' AS addresses,
        '^(?:' || names || ')' || name_endings || '$' AS names
    FROM (SELECT 1 FROM marks LIMIT 1), agents, wordings
),

by_address AS MATERIALIZED (
    SELECT *, coalesce(
        (SELECT agent FROM repo_agents WHERE repo_id = distinct_marks.repo_id AND field = 'address' AND address GLOB address_glob(pattern)),
        (SELECT agent FROM known WHERE address REGEXP addresses)) AS owner
    FROM distinct_marks
),

parsed AS MATERIALIZED (
    SELECT by_address.*, (
        SELECT parts FROM (SELECT regexp_groups(value, plain) AS parts FROM json_each(forms) LIMIT -1) WHERE parts IS NOT NULL
    ) AS parts
    FROM by_address, wordings
    WHERE owner IS NOT NULL OR kind <> 'signer'
),

told AS MATERIALIZED (
    SELECT repo_id, kind, address, words, model, coalesce(nullif(model, ''), trim(parts ->> 'model')) AS named_model, coalesce(
        owner,
        -- One word beside an address of its own is a person's first name.
        (SELECT agent FROM known WHERE lower(trim(coalesce(parts ->> 'tool', plain))) REGEXP names AND (kind = 'record' OR address = '' OR plain GLOB '*[ :]*')),
        iif(kind = 'record' OR plain REGEXP unknown_agent, 'other agent', NULL)) AS agent
    FROM parsed, wordings
),

signed (change_id, agent, model) AS MATERIALIZED (
    SELECT change_id, agent, named_model FROM marks JOIN told USING (repo_id, kind, address, words, model) WHERE agent IS NOT NULL
    UNION ALL
    SELECT change_id, agent, regexp_groups('(?im)' || pattern, text) ->> 'model'
    FROM repo_agents CROSS JOIN texts USING (repo_id)
    WHERE field = 'message' AND text REGEXP '(?im)' || pattern
),

tidied AS (
    SELECT DISTINCT change_id, agent, iif(lower(model) IN ('unknown', 'auto', 'default', '<synthetic>'), NULL, trim(model, '"')) AS model
    FROM signed
    WHERE agent <> 'other agent' OR change_id NOT IN (SELECT change_id FROM signed WHERE agent <> 'other agent')
)

SELECT repo_id, landing, named.change_id, agent, model
FROM (SELECT *, count(model) OVER (PARTITION BY change_id, agent) AS models FROM tidied) AS named
CROSS JOIN change_commits ON commit_id = named.change_id
WHERE model IS NOT NULL OR models = 0;
