-- version: 2
-- Finds bots' summaries in the commit messages that have not been searched yet.
WITH bots AS MATERIALIZED (SELECT * FROM review_bots WHERE opening IS NOT NULL),

stated AS MATERIALIZED (
    SELECT
        commit_rows.id AS commit_id,
        bots.reviewer,
        bots.levels,
        stated_risk(message, opening, closing, phrase, levels) AS risk,
        commit_reviewed(bots, excerpts('commit', message) || excerpts('merge risk', message)) AS reviewed_hash,
        has_marker(bots, message) AS has_marker
    FROM commit_rows
    CROSS JOIN bots ON instr(commit_rows.message, bots.clue)
    WHERE commit_rows.id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'commit_rows'), 0)
        -- Every known bot's marker is an HTML comment, which few messages have.
        AND (instr(commit_rows.message, '<!--') OR (SELECT max(is_own) FROM bots))
        AND bot_applies(bots.scope, bots.reviewer, commit_rows.repo_id)
)

INSERT INTO message_reviews (commit_id, reviewer, level, risk, reviewed_hash)
SELECT commit_id, reviewer, levels ->> max(risk), max(risk), reviewed_hash -- the riskier, should a bot contradict itself
FROM stated
WHERE risk IS NOT NULL OR has_marker
GROUP BY commit_id, reviewer;

REPLACE INTO summary_searches (searched, last_id)
SELECT 'commit_rows', id FROM commit_rows WHERE id = (SELECT max(id) FROM commit_rows)
EXCEPT
SELECT searched, last_id FROM summary_searches;
