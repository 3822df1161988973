-- version: 1
-- What a person has last said of each verdict, in whichever ledger. One row per entry hash.
WITH last_per_ledger AS (
    SELECT hash, max(event_id) AS event_id, count(*) AS lines FROM manual_rows GROUP BY hash, ledger_id
),

-- Lines carry no time. Of two copies of a ledger, the one that says more about a verdict is the newer.
ranked AS (
    SELECT event_id, row_number() OVER (PARTITION BY hash ORDER BY lines DESC, event_id DESC) AS rank FROM last_per_ledger
)

SELECT event_id, ledger_id, hash, log_line, gist
FROM manual_rows
WHERE event_id IN (SELECT event_id FROM ranked WHERE rank = 1);
