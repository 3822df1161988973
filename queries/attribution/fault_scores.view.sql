-- version: 1
-- The logarithm of the odds that the repair mends a fault of the mainline. One row per blame that is weighed.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, culprit_id, 0
    +1.459 * any_blame
    -1.081 * is_revert
    -0.695 * reverts_no_code
    -1.395 * reverts_by_plan
    +0.322 * reverts_for_breakage
    +0.901 * opens_with_fix
    -1.544 * says_polish
    -0.849 * says_looks
    -1.057 * says_logging
    -1.477 * says_tests
    -1.093 * says_more
    +0.492 * title_length
    +0.737 * share_of_code_files
    +0.426 * restores_names
    -0.606 * follows_own_commits
    -1.189 * suspects_own_branch
    AS score
FROM fault_features;
