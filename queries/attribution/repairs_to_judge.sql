-- version: 2
-- The next :most repairs to put to a model. They have suspects, no answer yet, and nothing that names their culprit; the
-- doubtful and then the recent come first. With :is_audit they are instead a fair sample, by hash, of those that a trailer
-- settles. One row per repair.
WITH chosen AS (
    SELECT id, repo_id
    FROM suspect_ranks
    CROSS JOIN commit_rows ON id = fix_id
    WHERE rank = 1 AND repo_id IN (SELECT id FROM selected_repos) AND hash NOT IN (SELECT fix FROM culprit_judgements)
        AND iif(:is_audit,
            id IN (SELECT fix_id FROM audit_truths),
            id IN (SELECT fix_id FROM fix_culprits WHERE evidence IN ('blame', 'context', 'unknown') EXCEPT SELECT fix_id FROM named_culprit_rows))
    ORDER BY iif(:is_audit, hash, coalesce(probability >= (SELECT sure_culprit_probability FROM settings), 0)), committed_us DESC, id
    LIMIT :most
)

SELECT chosen.id, repo_id, path FROM chosen CROSS JOIN source_rows ON source_rows.id = repo_id ORDER BY repo_id, chosen.id;
