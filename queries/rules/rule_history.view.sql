-- version: 2
-- public
-- Lists every nomination, verdict, decision, removal of a rule and deletion of a file, with who did it and why.
-- One row per act, oldest first.
SELECT
    event_id,
    iso_time(at_us) AS acted_at,
    repo, proposal_id, role, actor, action, glob, lifetime, why
FROM rule_acts
ORDER BY event_id;
