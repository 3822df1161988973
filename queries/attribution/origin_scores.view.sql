-- version: 1
-- The logarithm of the odds that the change brought that fault in. One row per blame that is weighed.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, culprit_id, 0
    +0.658 * any_blame
    +2.054 * is_reverted
    +0.462 * is_accused
    +0.766 * odds_among_suspects
    +1.242 * share_of_changed_lines
    -0.377 * changes_since
    -0.744 * began_the_function
    +0.316 * versions_since
    -0.370 * repair_has_a_type
    +0.676 * share_on_screen
    -0.187 * names_added
    AS score
FROM origin_features;
