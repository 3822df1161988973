-- version: 3
-- Each reviewer's word on each change. A skill's last verdict so far is its word, and of two at one time the riskier,
-- unless a reviewer of that name spoke in a commit message or a pull request. One row per change and reviewer.
SELECT change_id, repo_id, landing, pull_id, reviewer, level, risk, origin, is_stale FROM stated_reviews

UNION ALL

SELECT change_id, repo_id, landing, pull_id, skill, verdict || coalesce(' ' || confidence, ''), risk, 'ledger', is_amended
FROM settings
CROSS JOIN verdict_changes AS said
WHERE is_review AND said_us <= now_us
    AND NOT EXISTS (
        SELECT 1 FROM verdict_changes AS later
        WHERE in_change(later, said) AND later.skill = said.skill
            AND later.said_us BETWEEN said.said_us AND now_us AND later.is_review
            AND (later.said_us, later.risk, -later.verdict_id) > (said.said_us, said.risk, -said.verdict_id))
    AND NOT EXISTS (SELECT 1 FROM stated_reviews WHERE in_change(stated_reviews, said) AND speaker = said.skill);
