-- version: 2
-- What speaks for and against a change's having brought in the fault that a repair mends, given that there was one.
-- One row per blame that is weighed. A feature is null for a repair that an earlier release traced.
SELECT
    fix_id,
    culprit_id,
    1 AS any_blame,
    evidence = 'revert' AS is_reverted,
    evidence = 'message' AS is_accused,
    iif(is_named, 0, ln(min(choice, 0.98) / (1 - min(choice, 0.98)))) AS odds_among_suspects,
    iif(is_named, 0, share_of_lines) AS share_of_changed_lines,
    iif(is_named, 0, ln(1 + changes_since)) AS changes_since,
    -- The odds were fitted on trailers, and make too much of these two.
    iif(is_named, 0, share_of_lines * (coalesce(header_lines, 0) > 0)) AS began_the_function,
    iif(is_named, 0, ln(1 + min(6, coalesce(recency, 6)))) AS versions_since,
    NOT is_named AND has_type AS repair_has_a_type,
    -- What shows on the screen is seen to be wrong at once, so it is seldom old.
    iif(is_named, 0, share_on_screen) AS share_on_screen,
    -- A repair that needs much new code mostly deals with a case that nobody had dealt with before.
    iif(is_named, 0, ln(1 + added_names)) AS names_added
-- Where the lines point to the change that a message accuses, both count.
FROM (SELECT *, evidence = 'revert' OR evidence = 'message' AND coalesce(choice, 0) <= 0.5 AS is_named FROM blame_facts);
