-- version: 1
-- Lists the verdicts, commits and pull requests from the logs of the coding agent Stella, without repeats.
-- One row per event; ordinal gives their order.
SELECT
    stella_order.ordinal, stella_order.session, stella_order.event_id, source_id, type, passed, deterministic,
    has_snapshot,
    has_snapshot AND flip IS NOT 1 AND touched_tests_passed IS NOT 1 AND verify_done_flip IS NOT 1 AS is_uncorroborated,
    verifier_independent, sha, stella_order.url, pr_repo, pr_number, stella_order.final_ci
FROM stella_order
CROSS JOIN stella_rows ON stella_rows.event_id = stella_order.event_id;
