-- version: 2
-- Finds the title, type, branch and pull request of the commits of repository :repo_id, from :first_commit_id on.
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
),

-- A leading emoji, ticket or version is not part of a title. A standard such as UTF-8 only looks like a ticket.
split AS MATERIALIZED (
    SELECT titled.*, iif(title GLOB '[A-Za-z][a-z]*' AND NOT substr(title, 1, 9) GLOB '*[- #][0-9#]*' AND title NOT GLOB 'Closes *'
        OR title REGEXP '^(?:UTF|UCS|SHA|CRC|AES|RSA|ISO|IEEE|ECMA|RFC|PEP|TLS|HTTP|AVX|GPT|GLM|COVID)-\d+ \w', NULL, regexp_groups(
        '^(?P<lead>(?:(?:[^\x00-\x7f\pL\pN]+|ℹ|:[a-z0-9_+-]+:|v?\d+(?:\.\d+)+\S*\s|(?P<ticket>'
        || '[\[(](?:[A-Za-z][A-Za-z0-9]*-|[A-Z]*#|(?i:bug) )\d+[\])]:?(?:\s+[-|]\s)?'
        || '|(?:(?:Closes )?[A-Z][A-Z0-9]+-|(?:gh|bpo)-|(?i:bug|issue) #?|[A-Z]*#)\d+(?:\s*[:|]|\s+-\s|[.,]?\s)'
        || '))\s*)+)(?P<rest>\S.*)', title)) AS parts
    FROM titled
),

bare AS MATERIALIZED (SELECT id, coalesce(parts ->> 'rest', title) AS title, parts, branch, number FROM split)

REPLACE INTO commit_titles (commit_id, title, branch, pull_request, type, has_ticket)
SELECT
    id,
    title,
    branch,
    CAST(number AS INTEGER),
    -- Any other word before a colon names a part of the project.
    coalesce(
        regexp_all('^((?:hot|bug)?fix|revert|feat(?:ure)?|chore|docs?|style|refactor|perf|tests?|build|ci|release|deps)(?:\([^)]*\))?!?[:：]', lower(title)) ->> 0,
        (SELECT type FROM emoji_types WHERE parts IS NOT NULL AND (instr(parts ->> 'lead', emoji) OR instr(parts ->> 'lead', code)))),
    parts ->> 'ticket' IS NOT NULL
FROM bare;
