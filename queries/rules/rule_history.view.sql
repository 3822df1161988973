-- version: 1
-- What was nominated, judged, decided, removed and cleaned. One row per act, in order.
SELECT
    event_id,
    strftime('%Y-%m-%dT%H:%M:%SZ', at_us / 1000000, 'unixepoch') AS acted_at,
    repo, proposal_id, role, actor, action, glob, lifetime, why
FROM rule_acts
ORDER BY event_id;
