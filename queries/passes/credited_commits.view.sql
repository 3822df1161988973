-- version: 4
-- Lists the commits that Stella's events point to. If one is reverted, that counts against the passes before it.
-- A commit event names its commit. With --attribution evidence, a pull request event also points to the commit that
-- merged it. One row per event and commit.
WITH landings AS MATERIALIZED (
    SELECT repo_id, hash, pull_request AS number
    FROM settings
    CROSS JOIN commit_titles
    CROSS JOIN commit_rows ON id = commit_id
    WHERE attribution = 'evidence' AND change_of(id) = id AND pull_request IS NOT NULL
)

SELECT session, ordinal, lower(sha) AS sha
FROM stella_events
WHERE length(sha) >= 7 AND NOT lower(sha) GLOB '*[^0-9a-f]*'

UNION ALL
SELECT session, ordinal, landings.hash
FROM stella_events
JOIN landings ON landings.number = stella_events.pr_number
JOIN repos ON repos.id = landings.repo_id
-- Every repository has a pull request 7, so it must be the one that the URL names.
WHERE EXISTS (SELECT 1 FROM repo_names WHERE repo_id = repos.id AND name = stella_events.pr_repo)
    OR EXISTS (SELECT 1 FROM json_each(repos.remote_names) WHERE value = stella_events.pr_repo COLLATE NOCASE)
    -- Failing a name to go by, it is the workspace's, or the only one.
    OR (stella_events.pr_repo IS NULL OR repos.remote_names = '[]')
        AND (SELECT path FROM source_rows WHERE id = repos.id) = (SELECT path FROM source_rows WHERE id = stella_events.source_id)
    OR stella_events.pr_repo IS NULL AND (SELECT count(*) FROM repos) = 1;
