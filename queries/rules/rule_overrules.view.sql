-- version: 1
-- public
-- Shows how often people disagreed with each judge of lifecycle rules. One row per judge.
-- A verdict is reviewed once a person has acted on its glob. It is overruled if they declined the rule, kept the
-- files instead, or later removed the rule or the rejection. A consult is only a question, so it cannot be overruled.
WITH acts AS (
    SELECT
        role, actor, action,
        -- The latest verdict on this glob so far, which for a verdict is itself.
        max(iif(role = 'judge', event_id, NULL)) OVER (PARTITION BY repo, glob ORDER BY event_id) AS verdict_id
    FROM rule_acts
    WHERE role IN ('judge', 'person')
),

verdicts AS (
    SELECT
        max(iif(role = 'judge', actor, NULL)) AS judge,
        max(role = 'judge' AND action = 'consult') AS is_consult,
        max(role = 'person') AS is_reviewed,
        max(role = 'person' AND action IN ('decline', 'keep', 'remove')) AS is_overruled
    FROM acts
    WHERE verdict_id IS NOT NULL
    GROUP BY verdict_id
)

SELECT
    judge,
    count(*) AS verdicts,
    sum(is_consult) AS consults,
    sum(is_reviewed AND NOT is_consult) AS reviewed,
    sum(is_overruled AND NOT is_consult) AS overruled,
    avg(is_overruled) FILTER (WHERE is_reviewed AND NOT is_consult) AS overrule_rate
FROM verdicts
GROUP BY judge
ORDER BY judge;
