-- version: 1
-- What a model last said of each repair that `calib culprits --judge` put to it. One row per commit.
SELECT fix, word, culprit, why, model
FROM culprit_judgement_rows
WHERE event_id = (SELECT max(event_id) FROM culprit_judgement_rows AS same WHERE same.fix = culprit_judgement_rows.fix);
