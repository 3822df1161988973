-- version: 1
-- The logarithm of the odds that the change brought that fault in. One row per blame that is weighed.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, culprit_id, 0
    +0.567 * any_blame
    +2.121 * is_reverted
    +0.487 * is_accused
    +0.767 * odds_among_suspects
    +1.273 * share_of_changed_lines
    -0.373 * changes_since
    -0.753 * began_the_function
    +0.322 * versions_since
    -0.331 * repair_has_a_type
    +0.710 * share_on_screen
    -0.173 * names_added
    AS score
FROM origin_features;
