-- version: 1
-- The logarithm of the odds that the repair mends a fault of the mainline. One row per blame that is weighed.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, culprit_id, 0
    +1.488 * any_blame
    -1.108 * is_revert
    -0.694 * reverts_no_code
    -1.396 * reverts_by_plan
    +0.321 * reverts_for_breakage
    +0.875 * opens_with_fix
    -1.603 * says_polish
    -0.881 * says_looks
    -1.043 * says_logging
    -1.545 * says_tests
    -1.102 * says_more
    +0.492 * title_length
    +0.739 * share_of_code_files
    +0.409 * restores_names
    -0.643 * follows_own_commits
    -0.648 * follows_own_names
    -1.243 * suspects_own_branch
    AS score
FROM fault_features;
