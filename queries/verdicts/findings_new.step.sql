-- version: 3
-- Reads what this reconciliation has found, in the order in which it goes into the log. One row per new line.
SELECT
    lower(hex(verdict_rows.hash)) AS hash,
    findings.via,
    findings.confidence,
    findings.is_cross_cut,
    findings.commit_hash,
    coalesce(findings.fix_key, '') AS fix_key,
    (commit_rows.committed_us - verdict_rows.made_us) / 86400e6 AS days,
    coalesce((SELECT text FROM predicate_rows WHERE event_id = findings.verdict_id AND findings.via = 'predicate'), (
        SELECT group_concat(paths.path, ', ' ORDER BY paths.path)
        FROM commit_paths
        CROSS JOIN verdict_paths ON verdict_paths.path_id = commit_paths.path_id
            AND verdict_paths.made_us = verdict_rows.made_us AND verdict_paths.verdict_id = findings.verdict_id
        CROSS JOIN paths ON paths.id = commit_paths.path_id
        WHERE commit_paths.commit_id = findings.commit_id
    )) AS detail
FROM findings
CROSS JOIN verdict_rows ON verdict_rows.event_id = findings.verdict_id
CROSS JOIN commit_rows ON commit_rows.id = findings.commit_id
ORDER BY findings.id;
