-- version: 1
-- The predicates on code that a commit could fire, with the period that it must fall in. One row per verdict.
SELECT event_id AS verdict_id, project_id, made_us, made_us + days_us(days) AS due_us, form, globs, argument
FROM predicate_rows
CROSS JOIN verdict_rows USING (event_id)
CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
WHERE artifact_type = 'code' AND (form IN ('touching', 'referencing') OR verb = 'revert' AND instr(artifact_hash, argument) = 1);
