-- version: 2
-- What decides each verdict that the run judges by evidence. A person's word is final. Next comes a predicate that fired,
-- then any other log line against the verdict that is not walkback's, and then what became of its change: the first
-- repair refutes a PASS and bears a FAIL out, and a change that held refutes a FAIL. `is_falsified` is null if none of these
-- has spoken. One row per verdict that has any of them, or a change.
WITH run AS MATERIALIZED (
    SELECT now_us, lookback_start(lookback_days) AS from_us, no_predicates
    FROM settings
    WHERE EXISTS (SELECT 1 FROM verdict_profiles WHERE names_change >= least_naming(attribution))
),

candidates (
    rank, verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning,
    repaired_us, fix_id, culprit_id, due_us, is_settled, blind_spot
) AS (
    SELECT
        1, verdict_id, log_line ->> 'falsified', log_line ->> 'cross_cut', log_line ->> '$.falsified_by.via', log_line ->> 'signal_type',
        lower(trim(log_line ->> '$.falsified_by.commit')), log_line ->> 'confidence', log_line ->> 'reasoning', NULL, NULL, NULL, NULL, NULL, NULL
    FROM manual_lines CROSS JOIN verdict_keys USING (hash)
    UNION ALL
    SELECT
        CASE WHEN NOT is_falsified THEN 7 WHEN via = 'predicate' THEN 2 ELSE 4 END,
        verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, NULL, NULL, NULL, NULL, NULL, NULL
    FROM (
        -- The other columns come from the last line.
        SELECT max(event_id), verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning
        FROM run CROSS JOIN falsification_rows CROSS JOIN verdict_keys USING (hash, ledger_id)
        WHERE NOT is_repeat AND NOT is_walkback_line(falsification_rows)
        GROUP BY verdict_id
    )
    UNION ALL
    SELECT
        3, verdict_id, 1, 0, 'predicate', NULL, commit_rows.hash, 'high',
        printf('%.12s, %.1f days after the verdict, fired the predicate: %s', commit_rows.hash, (committed_us - made_us) / 86400e6, text),
        NULL, NULL, NULL, NULL, NULL, NULL
    FROM run
    CROSS JOIN predicate_firings
    CROSS JOIN commit_rows ON id = commit_id
    CROSS JOIN verdict_rows ON event_id = verdict_id
    CROSS JOIN predicate_rows USING (event_id)
    WHERE NOT no_predicates AND committed_us BETWEEN from_us AND now_us
    UNION ALL
    SELECT
        5, verdict_id, verdict = 'PASS', 0, 'evidence', NULL, hash, iif(evidence = 'context', 'medium', 'high'), NULL,
        repaired_us, fix_id, culprit_id, NULL, NULL, NULL
    FROM run CROSS JOIN verdict_blames CROSS JOIN commit_rows ON id = fix_id
    WHERE fixed_us >= from_us
    UNION ALL
    -- Rank 6 is a needless FAIL. Rank 8 rules nothing, and only carries the verdict's change.
    SELECT
        iif(verdict = 'FAIL' AND is_settled AND blind_spot IS NULL, 6, 8), verdict_id, 1, 0, 'evidence', NULL, NULL, 'high',
        'its change held, and nothing shows that it was amended', NULL, NULL, NULL, due_us, is_settled, blind_spot
    FROM evidence_ties
),

-- The other columns come from the row that has the minimum. Only one of a verdict's rows has the last three.
strongest AS (
    SELECT
        rank, verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, fix_id, culprit_id, repaired_us,
        min(iif(rank = 5, printf('5 %020d %020d %020d', repaired_us, fix_id, culprit_id), rank || '')),
        sum(due_us) AS due_us, sum(is_settled) AS is_settled, group_concat(blind_spot) AS blind_spot
    FROM candidates
    GROUP BY verdict_id
)

SELECT
    verdict_id, iif(rank < 8, is_falsified, NULL) AS is_falsified, is_cross_cut, iif(rank < 8, via, NULL) AS via, signal_type,
    strongest.commit_ref, iif(rank < 8, strongest.confidence, NULL) AS confidence, iif(rank < 8, reasoning, NULL) AS reasoning,
    fix_id, culprit_id, repaired_us, due_us, is_settled, blind_spot
FROM strongest
CROSS JOIN verdict_rows ON event_id = verdict_id
CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
WHERE by_evidence(names_change);
