-- version: 1
-- A fix blames one verdict. Two machines that each saw part of a ledger can log it against two, and merging
-- their logs keeps both lines. The earliest verdict keeps the blame, as it would have on one machine, and the
-- other lines are marked to be ignored. Covers ledger :source_id, or all if that is null.
UPDATE falsification_rows SET is_repeat = 0 WHERE is_repeat AND ledger_id = coalesce(:source_id, ledger_id);

WITH ledgers AS (
    SELECT id FROM source_rows WHERE kind = 'ledger' AND id = coalesce(:source_id, id)
),

shared_commits AS (
    SELECT ledger_id, commit_ref FROM falsification_rows
    WHERE ledger_id IN ledgers GROUP BY ledger_id, commit_ref HAVING min(hash) <> max(hash)
),

shared_keys AS (
    SELECT ledger_id, fix_key FROM falsification_rows
    WHERE ledger_id IN ledgers GROUP BY ledger_id, fix_key HAVING min(hash) <> max(hash)
),

suspects AS (
    SELECT event_id FROM shared_commits CROSS JOIN falsification_rows USING (ledger_id, commit_ref)
    UNION
    SELECT event_id FROM shared_keys CROSS JOIN falsification_rows USING (ledger_id, fix_key)
),

ranked AS (
    SELECT
        event_id,
        dense_rank() OVER (PARTITION BY ledger_id, commit_ref ORDER BY made_us, verdict_id) AS rank_for_commit,
        -- A rebased copy has the same key. So may a commit of another repository, so the name must agree.
        iif(fix_key IS NULL OR repo = 'unknown', 1,
            dense_rank() OVER (PARTITION BY ledger_id, fix_key, repo ORDER BY made_us, verdict_id)) AS rank_for_key
    FROM (
        SELECT lines.event_id, lines.ledger_id, commit_ref, fix_key, verdict_id, made_us, repo
        FROM suspects
        CROSS JOIN walkback_lines AS lines ON lines.event_id = suspects.event_id
        CROSS JOIN verdict_keys ON verdict_keys.hash = lines.hash AND verdict_keys.ledger_id = lines.ledger_id
        CROSS JOIN (SELECT event_id, profile_id, made_us FROM verdict_rows) AS verdict ON verdict.event_id = verdict_id
        CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
        WHERE made_us IS NOT NULL
    )
)

UPDATE falsification_rows SET is_repeat = 1
WHERE event_id IN (SELECT event_id FROM ranked WHERE max(rank_for_commit, rank_for_key) > 1);
