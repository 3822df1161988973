-- version: 2
-- What was nominated, judged, decided, removed and cleaned. One row per act, in order.
SELECT
    event_id,
    iso_time(at_us) AS acted_at,
    repo, proposal_id, role, actor, action, glob, lifetime, why
FROM rule_acts
ORDER BY event_id;
