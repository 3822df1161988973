-- version: 3
-- The next :most repairs to put to a model, of those that no rule, trailer, person or model has settled. First come the
-- blames that decide whether a change failed: the latest quarter's before older ones, and in each those that count.
-- With :is_audit they are instead a fair sample, by hash, of the repairs that a trailer settles. One row per repair.
WITH open AS (
    SELECT
        fix_id,
        max(coalesce(days_to_repair <= within_days, 0)) AS decides,
        (max(max(repaired_us)) OVER () - max(repaired_us)) / days_us(91) AS quarters_ago,
        max(status = 'counted') AS is_counted
    FROM settings CROSS JOIN blames
    WHERE repo_id IN (SELECT id FROM selected_repos) AND iif(:is_audit,
        fix_id IN (SELECT fix_id FROM audit_truths) AND fix_id IN (SELECT fix_id FROM suspect_ranks),
        status <> 'cleared' AND (evidence IN ('revert', 'message', 'blame', 'context')
            OR evidence = 'unknown' AND fix_id IN (SELECT fix_id FROM suspect_ranks EXCEPT SELECT fix_id FROM named_culprit_rows)))
    GROUP BY fix_id
),

chosen AS (
    SELECT id, repo_id
    FROM open
    CROSS JOIN commit_rows ON id = fix_id
    WHERE hash NOT IN (SELECT fix FROM culprit_judgements)
    ORDER BY iif(:is_audit, hash, ''), decides DESC, quarters_ago, is_counted DESC, committed_us DESC, id
    LIMIT :most
)

SELECT chosen.id, repo_id, path FROM chosen CROSS JOIN source_rows ON source_rows.id = repo_id ORDER BY repo_id, chosen.id;
