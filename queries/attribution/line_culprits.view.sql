-- version: 2
-- The likeliest suspect of each repair, unless even that one is doubtful. It rests on nothing that names a commit.
-- One row per repair that has such a suspect.
SELECT fix_id, suspect_id AS culprit_id, evidence, probability
FROM suspect_ranks
-- A suspect that an earlier release named has no probability.
WHERE rank = 1 AND coalesce(probability >= (SELECT least_culprit_probability FROM settings), 1);
