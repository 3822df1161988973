-- version: 1
-- The logarithm of the odds that the repair mends a fault of the mainline. One row per blame that is weighed.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, culprit_id, 0
    +1.473 * any_blame
    -1.095 * is_revert
    -0.695 * reverts_no_code
    -1.395 * reverts_by_plan
    +0.322 * reverts_for_breakage
    +0.885 * opens_with_fix
    -1.607 * says_polish
    -0.880 * says_looks
    -1.066 * says_logging
    -1.485 * says_tests
    -1.098 * says_more
    +0.489 * title_length
    +0.749 * share_of_code_files
    +0.418 * restores_names
    -0.608 * follows_own_commits
    -1.191 * suspects_own_branch
    AS score
FROM fault_features;
