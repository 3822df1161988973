-- version: 3
-- Collects the names that commits of repository :repo_id, from :first_commit_id on, give to what they undo or blame.
-- Then it finds the earlier commit that each name means. One row of culprit_names per commit and name.
DELETE FROM culprit_names WHERE is_fresh(commit_id);

WITH wordings AS MATERIALIZED (SELECT * FROM culprit_wordings),

fresh AS NOT MATERIALIZED (
    -- Whatever its word for undoing, a title is read as if that were "Revert".
    SELECT id, iif(undone IS NULL, message, 'Revert ' || undone || char(10, 10) || message) AS message, undone, recognised_by
    FROM commit_rows
    CROSS JOIN commit_titles ON commit_titles.commit_id = id
    LEFT JOIN repair_marks ON repair_marks.commit_id = id
    WHERE id >= :first_commit_id AND +repo_id = :repo_id
),

names (commit_id, evidence, name) AS (
    SELECT commit_id, iif(kind = 'reverts', 'revert', 'trailer'), value
    FROM commit_trailers CROSS JOIN fresh ON id = commit_id
    WHERE kind IN ('reverts', 'fixes')
    UNION ALL
    SELECT fresh.id, evidence, listed.value
    FROM fresh
    CROSS JOIN wordings
    -- "Not a regression from #3" accuses nobody.
    CROSS JOIN json_each(regexp_all(pattern, iif(evidence <> 'message', message,
        regexp_erase('(?i)(?:\bnot|n''t) (?:an? )?(?:regress|introduced|caused|broken)\w*', excerpts(clue, message))))) AS found
    CROSS JOIN json_each(regexp_all('[^\s,]{4,}|[#!D]\d+', found.value)) AS listed
    WHERE (only_if IS NULL OR only_if = 'revert' AND undone IS NOT NULL OR only_if = 'any' AND recognised_by IS NOT NULL) AND message LIKE '%' || clue || '%'
)

INSERT OR IGNORE INTO culprit_names (commit_id, evidence, form, value)
SELECT
    commit_id,
    evidence,
    CASE WHEN name GLOB '*[#!/]*' THEN 'pull request' WHEN name GLOB 'D*' AND name NOT GLOB 'D*[^0-9]*' THEN 'revision' ELSE 'hash' END,
    lower(iif(name GLOB '*[#!/]*', substr(name, length(rtrim(name, '0123456789')) + 1), name))
FROM names
-- A pull request of another repository is not the one of that number here.
WHERE name NOT LIKE '%/%' OR EXISTS (
    SELECT 1 FROM repo_names
    WHERE repo_id = :repo_id AND instr('/' || replace(replace(lower(names.name), '#', '/'), '!', '/'), '/' || lower(repo_names.name) || '/'))
UNION ALL
SELECT id, 'revert', 'title', regexp_groups('^(?:D\d+: )?(?:(?:change )?["“''])?(?P<title>.*?)(?:["”'']\.?)?$', undone) ->> 'title'
FROM fresh
WHERE undone IS NOT NULL;

WITH names AS MATERIALIZED (SELECT * FROM culprit_names WHERE is_fresh(commit_id)),

-- Each title that is named, wherever it stands in the history: in a revert, as a commit's subject, or else as its title.
titles (commit_id, title, tier) AS (
    SELECT commit_id, plain_title(value), NULL FROM names WHERE form = 'title'
    UNION ALL
    SELECT id, plain_title(iif(tier = 1, subject, title)), tier
    FROM commit_rows CROSS JOIN commit_titles ON commit_id = id CROSS JOIN (SELECT 1 AS tier UNION ALL SELECT 2)
    WHERE EXISTS (SELECT 1 FROM names WHERE form = 'title') AND repo_id = :repo_id
        AND plain_title(iif(tier = 1, subject, title)) IN (SELECT plain_title(value) FROM names WHERE form = 'title')
),

-- One pass in order finds the last commit with each, however many share it.
last_titled AS MATERIALIZED (
    SELECT
        commit_id, tier,
        coalesce(max(commit_id) FILTER (WHERE tier = 1) OVER so_far, max(commit_id) FILTER (WHERE tier = 2) OVER so_far) AS named_id
    FROM titles
    WINDOW so_far AS (PARTITION BY title ORDER BY commit_id, tier ROWS UNBOUNDED PRECEDING)
),

-- Only the best tier that has an earlier commit counts.
candidates (commit_id, evidence, form, value, tier, named_id) AS (
    SELECT commit_id, evidence, form, value, 1, id
    FROM names CROSS JOIN commit_rows ON abbreviates(value, hash)
    WHERE form = 'hash'
    UNION ALL
    SELECT names.commit_id, evidence, form, names.value, 2, picks.commit_id
    FROM names CROSS JOIN commit_trailers AS picks ON kind = 'picked from' AND abbreviates(names.value, picks.value)
    WHERE form = 'hash'
    UNION ALL
    SELECT names.commit_id, evidence, form, value, 1, commit_titles.commit_id
    FROM names CROSS JOIN commit_titles ON pull_request = CAST(value AS INTEGER)
    WHERE form = 'pull request'
    UNION ALL
    SELECT names.commit_id, evidence, form, names.value, 1, revisions.commit_id
    FROM names CROSS JOIN commit_trailers AS revisions ON kind = 'revision' AND revisions.value = names.value
    WHERE form = 'revision'
    UNION ALL
    SELECT commit_id, evidence, form, value, 1, last_titled.named_id
    FROM last_titled CROSS JOIN culprit_names USING (commit_id)
    WHERE tier IS NULL AND form = 'title'
),

earlier AS (
    SELECT
        commit_id, evidence, form, value, named_id,
        count(*) OVER (PARTITION BY commit_id, evidence, form, value, tier) AS matches,
        row_number() OVER (PARTITION BY commit_id, evidence, form, value ORDER BY tier, named_id DESC) AS rank
    FROM candidates
    CROSS JOIN commit_rows AS named ON named.id = named_id
    WHERE named.repo_id = :repo_id AND named_id < commit_id
)

-- A title or a number that several commits have means the last of them. A short hash that several have means nothing.
UPDATE culprit_names
SET matches = earlier.matches, named_id = iif(earlier.matches = 1 OR earlier.form <> 'hash', earlier.named_id, NULL)
FROM earlier
WHERE rank = 1 AND (culprit_names.commit_id, culprit_names.evidence, culprit_names.form, culprit_names.value)
    = (earlier.commit_id, earlier.evidence, earlier.form, earlier.value);
