-- version: 1
-- Finds bots' summaries in the commit messages that have not been searched yet.
WITH bots AS MATERIALIZED (SELECT * FROM review_bots WHERE opening IS NOT NULL),

stated AS MATERIALIZED (
    SELECT
        commit_rows.id AS commit_id,
        bots.reviewer,
        bots.levels,
        stated_risk(commit_rows.message, bots.opening, bots.closing, bots.phrase, bots.spellings) AS risk
    FROM commit_rows
    CROSS JOIN bots ON instr(commit_rows.message, bots.clue)
    WHERE commit_rows.id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'commit_rows'), 0)
        -- Every known bot's marker is an HTML comment, which few messages have.
        AND (instr(commit_rows.message, '<!--') OR (SELECT max(is_own) FROM bots))
)

INSERT INTO message_reviews (commit_id, reviewer, level, risk)
SELECT commit_id, reviewer, levels ->> max(risk), max(risk) -- the riskier, should a bot contradict itself
FROM stated
WHERE risk IS NOT NULL
GROUP BY commit_id, reviewer;

REPLACE INTO summary_searches (searched, last_id)
SELECT 'commit_rows', id FROM commit_rows WHERE id = (SELECT max(id) FROM commit_rows)
EXCEPT
SELECT searched, last_id FROM summary_searches;
