-- version: 1
-- Stores what predicates_fire has found for the stale verdicts. One row of predicate_firings per verdict.
DELETE FROM predicate_firings WHERE verdict_id IN stale_verdicts;
INSERT INTO predicate_firings SELECT verdict_id, commit_id FROM first_firings;
