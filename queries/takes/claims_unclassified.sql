-- version: 3
-- The claims that `takes classify` asks about: those with no class yet, whose input leaves out the falsifiability
-- or the category. With :again, so are those that another classifier answered, but never a person. The classifier
-- is :classifier or, for a claim on a private page, :private_classifier. One row per claim.
WITH open AS (
    SELECT take.claim, max(take.is_bet) AS is_bet, max(take.is_private) AS is_private, min(take.take_id) AS first_id, class.classified_by
    FROM take_standings AS take
    CROSS JOIN take_rows AS given ON given.event_id = take.take_id
    LEFT JOIN take_classes AS class ON class.event_id = take.class_id
    WHERE (given.falsifiability IS NULL OR given.falsifiability_category IS NULL)
        AND (class.classified_by IS NULL OR :again AND NOT class.is_manual)
    GROUP BY take.claim
)

SELECT claim, is_bet, is_private
FROM open
WHERE classified_by IS NOT iif(is_private, :private_classifier, :classifier)
ORDER BY first_id;
