-- version: 2
-- Each reviewer's last word before the merge. One row per pull request and reviewer. A bot's stated
-- level beats its approval, and a dated comment beats a description whose last edit is unknown.
WITH bots AS MATERIALIZED (SELECT * FROM bot_logins),

ranked AS (
    SELECT
        verdicts.pull_id,
        verdicts.reviewer,
        verdicts.level,
        verdicts.risk,
        verdicts.reviewed_hash,
        row_number() OVER (
            PARTITION BY verdicts.pull_id, lower(coalesce(bot, verdicts.reviewer))
            ORDER BY verdicts.is_summary DESC, verdicts.said_us DESC, verdicts.position DESC
        ) AS rank
    FROM pull_verdicts AS verdicts
    LEFT JOIN bots ON bots.login = lower(verdicts.reviewer) AND NOT verdicts.is_summary
    WHERE verdicts.ignored_because IS NULL
)

SELECT pull_id, reviewer, level, risk, reviewed_hash
FROM ranked
WHERE rank = 1;
