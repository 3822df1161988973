-- version: 1
-- Finds the title, branch and pull request of the commits of repository :repo_id, from :first_commit_id on.
-- One row of commit_titles per commit.
WITH wordings AS MATERIALIZED (SELECT * FROM forge_wordings ORDER BY rank),

unwrapped AS MATERIALIZED (
    SELECT id, subject, message, (
        SELECT parts
        FROM (SELECT regexp_groups(pattern, subject || char(10) || message_body(message)) AS parts FROM wordings WHERE subject GLOB looks_like LIMIT -1)
        WHERE parts IS NOT NULL
    ) AS parts
    FROM commit_rows
    WHERE id >= :first_commit_id AND +repo_id = :repo_id
),

titled AS MATERIALIZED (
    SELECT
        id,
        trim(iif(parts IS NULL, subject, coalesce(parts ->> 'title', ''))) AS title,
        parts ->> 'branch' AS branch,
        -- GitLab ends the message of a squashed change in the same way.
        coalesce(parts ->> 'number', iif(instr(message, 'See merge request '),
            regexp_groups('(?m)^See merge request \S*!(?P<number>\d+)\s*\z', message) ->> 'number', NULL)) AS number
    FROM unwrapped
)

REPLACE INTO commit_titles (commit_id, title, branch, pull_request)
SELECT
    id,
    -- A leading emoji, ticket or version is not part of a title.
    iif(title GLOB '[A-Za-z][a-z]*', title, coalesce(regexp_groups(
        '^(?:(?:[^\x00-\x7f\pL\pN]+|ℹ|:[a-z0-9_+-]+:|\[(?:[A-Za-z][A-Za-z0-9]*-|#)\d+\]:?|[A-Z][A-Z0-9]+-\d+(?::| - )|v?\d+(?:\.\d+)+\S*\s)\s*)+(?P<rest>\S.*)',
        title) ->> 'rest', title)),
    branch,
    CAST(number AS INTEGER)
FROM titled;
