-- version: 2
-- Finds bots' summaries in the pull requests that have not been searched yet: between a bot's markers
-- in the description, and anywhere in what it wrote under its own login.
WITH bots AS MATERIALIZED (SELECT * FROM review_bots),

stated AS MATERIALIZED (
    SELECT
        remarks.pull_id,
        remarks.position,
        bots.reviewer,
        bots.scope,
        bots.levels,
        CASE
            WHEN phrase IS NULL THEN NULL
            WHEN kind = 'description' THEN stated_risk(body, opening, closing, phrase, levels)
            ELSE coalesce(stated_risk(body, opening, closing, phrase, levels), stated_risk(body, '', '', phrase, levels))
        END AS risk,
        commit_reviewed(bots, body) AS reviewed_hash,
        -- Devin also comments on the pull requests that it opens, and a team's bot may share its login with others.
        iif(kind = 'description', has_marker(bots, body),
            remarks.login IS NOT (SELECT author FROM pull_rows WHERE id = pull_id) AND (NOT is_own OR bots.login = bots.reviewer)) AS is_by_bot
    FROM pull_remarks AS remarks
    CROSS JOIN bots ON iif(remarks.kind = 'description', instr(remarks.body, bots.clue), remarks.login = bots.login COLLATE NOCASE)
    WHERE remarks.pull_id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'pull_rows'), 0)
        AND (remarks.body <> '' OR remarks.state = 'COMMENTED')
)

INSERT INTO pull_summaries (pull_id, position, reviewer, scope, level, risk, reviewed_hash)
SELECT pull_id, position, reviewer, scope, levels ->> max(risk), max(risk), reviewed_hash -- the riskier, should a bot contradict itself
FROM stated
WHERE risk IS NOT NULL OR is_by_bot
GROUP BY pull_id, reviewer, position, scope;

REPLACE INTO summary_searches (searched, last_id)
SELECT 'pull_rows', coalesce(max(id), 0) FROM pull_rows;
