-- version: 1
-- Finds bots' summaries in the pull requests that have not been searched yet: between a bot's markers
-- in the description, and anywhere in what it wrote under its own login.
WITH bots AS MATERIALIZED (SELECT * FROM review_bots),

stated AS MATERIALIZED (
    SELECT
        remarks.pull_id,
        remarks.position,
        bots.reviewer,
        bots.levels,
        iif(remarks.kind = 'description',
            stated_risk(remarks.body, bots.opening, bots.closing, bots.phrase, bots.spellings),
            coalesce(
                stated_risk(remarks.body, bots.opening, bots.closing, bots.phrase, bots.spellings),
                stated_risk(remarks.body, '', '', bots.phrase, bots.spellings))) AS risk
    FROM pull_remarks AS remarks
    CROSS JOIN bots ON iif(remarks.kind = 'description', instr(remarks.body, bots.clue), remarks.login = bots.login COLLATE NOCASE)
    WHERE remarks.pull_id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'pull_rows'), 0)
        AND remarks.body <> ''
)

INSERT INTO pull_summaries (pull_id, position, reviewer, level, risk)
SELECT pull_id, position, reviewer, levels ->> max(risk), max(risk) -- the riskier, should a bot contradict itself
FROM stated
WHERE risk IS NOT NULL
GROUP BY pull_id, reviewer, position;

REPLACE INTO summary_searches (searched, last_id)
SELECT 'pull_rows', coalesce(max(id), 0) FROM pull_rows;
