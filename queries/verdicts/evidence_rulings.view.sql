-- version: 2
-- What decides each verdict that the run judges by evidence. A person's word is final. Next comes a predicate that fired,
-- then any other log line against the verdict that is not walkback's, and then what became of its change: the first
-- repair refutes a PASS and bears a FAIL out, and a change that held refutes a FAIL. One row per verdict that has any of these.
WITH run AS MATERIALIZED (
    SELECT now_us, lookback_start(lookback_days) AS from_us, no_predicates, within_days
    FROM settings
    WHERE EXISTS (SELECT 1 FROM verdict_profiles WHERE by_evidence(names_change))
),

logged AS (
    -- The other columns come from the last line.
    SELECT max(event_id), verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning
    FROM run CROSS JOIN falsification_rows CROSS JOIN verdict_keys USING (hash, ledger_id)
    WHERE NOT is_repeat AND event_id NOT IN (SELECT event_id FROM walkback_lines)
    GROUP BY verdict_id
),

candidates (rank, verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, repaired_us, fix_id, culprit_id) AS (
    SELECT
        1, verdict_id, log_line ->> 'falsified', log_line ->> 'cross_cut', log_line ->> '$.falsified_by.via', log_line ->> 'signal_type',
        lower(trim(log_line ->> '$.falsified_by.commit')), log_line ->> 'confidence', log_line ->> 'reasoning', NULL, NULL, NULL
    FROM run CROSS JOIN manual_lines CROSS JOIN verdict_keys USING (hash)
    UNION ALL
    SELECT
        CASE WHEN NOT is_falsified THEN 7 WHEN via = 'predicate' THEN 2 ELSE 4 END,
        verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, NULL, NULL, NULL
    FROM logged
    UNION ALL
    SELECT
        3, verdict_id, 1, 0, 'predicate', NULL, commit_rows.hash, 'high',
        printf('%.12s, %.1f days after the verdict, fired the predicate: %s', commit_rows.hash, (committed_us - made_us) / 86400e6, text),
        NULL, NULL, NULL
    FROM run
    CROSS JOIN predicate_firings
    CROSS JOIN commit_rows ON id = commit_id
    CROSS JOIN verdict_rows ON event_id = verdict_id
    CROSS JOIN predicate_rows USING (event_id)
    WHERE NOT no_predicates AND committed_us BETWEEN from_us AND now_us
    UNION ALL
    SELECT 5, verdict_id, verdict = 'PASS', 0, 'evidence', NULL, hash, iif(evidence = 'context', 'medium', 'high'), NULL, repaired_us, fix_id, culprit_id
    FROM run CROSS JOIN verdict_blames CROSS JOIN commit_rows ON id = fix_id
    WHERE fixed_us >= from_us
    UNION ALL
    SELECT 6, verdict_id, 1, 0, 'evidence', NULL, NULL, 'high', printf('%.12s was merged as it was judged, and held for %d days', hash, within_days), NULL, NULL, NULL
    FROM run CROSS JOIN evidence_ties CROSS JOIN commit_rows ON id = change_id
    WHERE verdict = 'FAIL' AND is_settled AND blind_spot IS NULL
),

ranked AS (
    SELECT candidates.*, row_number() OVER (PARTITION BY verdict_id ORDER BY rank, repaired_us, fix_id, culprit_id) AS place
    FROM candidates
    CROSS JOIN verdict_rows ON event_id = verdict_id
    CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
    WHERE by_evidence(names_change)
)

SELECT verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, fix_id, culprit_id, repaired_us
FROM ranked
WHERE place = 1;
