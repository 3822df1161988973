-- version: 2
-- The claims that `takes classify` asks about: those with no class yet, whose input leaves out the falsifiability
-- or the category. With :again, so are those that a classifier other than :classifier answered, but never a
-- person. One row per claim.
SELECT take.claim, max(take.is_bet) AS is_bet
FROM take_standings AS take
CROSS JOIN take_rows AS given ON given.event_id = take.take_id
LEFT JOIN take_classes AS class ON class.event_id = take.class_id
WHERE (given.falsifiability IS NULL OR given.falsifiability_category IS NULL)
    AND (class.classified_by IS NULL OR :again AND NOT class.is_manual AND class.classified_by <> :classifier)
GROUP BY take.claim
ORDER BY min(take.take_id);
