-- version: 3
-- Finds the title, type, branch and pull request of the commits of repository :repo_id, from :first_commit_id on.
-- One row of commit_titles per commit. The reviewers that a merge bot names become trailers.
CREATE TEMP TABLE unwrapped AS
WITH wordings AS MATERIALIZED (SELECT * FROM forge_wordings ORDER BY rank),

-- bors merges a batch as one commit with a parent for each pull request. Each parent is read as if it were merged alone.
batched AS MATERIALIZED (
    SELECT tip.id, 'Merge #' || numbers.value AS subject, substr(merge.message, instr(merge.message, char(10) || numbers.value || ': ')) AS body
    FROM commit_rows AS merge
    CROSS JOIN json_each(regexp_all('#(\d+)', merge.subject)) AS numbers
    CROSS JOIN commit_parents ON commit_id = merge.id AND position = numbers.key + 2
    CROSS JOIN commit_rows AS tip ON (tip.hash, tip.repo_id, tip.merged_by) = (parent_hash, merge.repo_id, merge.hash)
    WHERE merge.id >= :first_commit_id AND +merge.repo_id = :repo_id AND merge.parent_count > 2
        AND merge.subject REGEXP '^Merge(?: #\d+)+$' AND merge.parent_count = 1 + json_array_length(regexp_all('#', merge.subject))
),

texts AS (
    SELECT id, batched.id IS NOT NULL AS is_batched, coalesce(batched.subject, commit_rows.subject) AS subject, body, message
    FROM commit_rows LEFT JOIN batched USING (id)
    WHERE id >= :first_commit_id AND +repo_id = :repo_id
)

SELECT id, is_batched, (
    SELECT parts
    FROM (
        SELECT regexp_groups(pattern, subject || char(10) || coalesce(body, message_body(message))) AS parts
        FROM wordings WHERE subject GLOB looks_like LIMIT -1)
    WHERE parts IS NOT NULL
) AS parts
FROM texts;

INSERT OR IGNORE INTO commit_trailers (commit_id, kind, value, name)
SELECT unwrapped.id, iif(lower(value) IS lower(parts ->> 'author'), 'self-reviewer', 'reviewer'), lower(value), value
FROM unwrapped CROSS JOIN json_each(regexp_all('[\w.-]+', parts ->> 'reviewers'))
WHERE parts ->> 'reviewers' IS NOT NULL;

WITH titled AS MATERIALIZED (
    SELECT
        id,
        is_batched,
        trim(iif(parts IS NULL, subject, coalesce(parts ->> 'title', ''))) AS title,
        parts ->> 'branch' AS branch,
        coalesce(
            -- A bot that pushes the commit itself links to the pull request. A number in such a title may be another repository's.
            (
                SELECT value FROM commit_trailers
                WHERE commit_id = commit_rows.id AND +kind = 'pull' AND is_mainline
                    AND coalesce((SELECT web_url FROM repos WHERE repos.id = :repo_id) LIKE '%/' || name, 1)
                ORDER BY CAST(value AS INTEGER) DESC
            ),
            parts ->> 'number',
            -- GitLab ends the message of a squashed change as it does that of a merge.
            iif(instr(message, 'See merge request '), regexp_groups('(?m)^See merge request \S*!(?P<number>\d+)\s*\z', message) ->> 'number', NULL)
        ) AS number
    FROM unwrapped CROSS JOIN commit_rows USING (id)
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

bare AS MATERIALIZED (SELECT id, coalesce(parts ->> 'rest', title) AS title, parts, branch, number, is_batched FROM split)

REPLACE INTO commit_titles (commit_id, title, branch, pull_request, type, has_ticket, is_batched)
SELECT
    id,
    title,
    branch,
    CAST(number AS INTEGER),
    -- Any other word before a colon names a part of the project.
    coalesce(
        regexp_all('^((?:hot|bug)?fix|revert|feat(?:ure)?|chore|docs?|style|refactor|perf|tests?|build|ci|release|deps)(?:\([^)]*\))?!?[:：]', lower(title)) ->> 0,
        (SELECT type FROM emoji_types WHERE parts IS NOT NULL AND (instr(parts ->> 'lead', emoji) OR instr(parts ->> 'lead', code)))),
    parts ->> 'ticket' IS NOT NULL,
    is_batched
FROM bare;

DROP TABLE temp.unwrapped;
