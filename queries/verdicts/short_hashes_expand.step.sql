-- version: 1
-- Gives each manual line that holds only the start of a hash the one verdict that fits. A line that fits
-- none, or several, keeps what was written and gets a warning.
WITH expanded AS (
    SELECT event_id, short_hash, (
        SELECT min(hash) FROM verdict_keys
        WHERE hash BETWEEN unhex(substr(short_hash || '0', 1, (length(short_hash) + 1) / 2 * 2))
            AND unhex(substr(short_hash || printf('%.64c', 'f'), 1, 64))
        HAVING min(hash) = max(hash)
    ) AS hash
    FROM manual_rows
    WHERE short_hash IS NOT NULL
)
UPDATE manual_rows SET
    hash = coalesce(expanded.hash, unhex(expanded.short_hash), CAST(expanded.short_hash AS BLOB)),
    log_line = json_set(log_line, '$.ledger_entry_hash', iif(expanded.hash IS NULL, expanded.short_hash, lower(hex(expanded.hash))))
FROM expanded
WHERE manual_rows.event_id = expanded.event_id;

DELETE FROM problem_rows WHERE found_by = 'short_hashes_expand';

INSERT INTO problem_rows (event_id, is_set_aside, reason, found_by)
SELECT event_id, 0, 'ledger_entry_hash ' || short_hash || ' starts no verdict''s hash, or several; give the whole hash', 'short_hashes_expand'
FROM manual_rows
WHERE log_line ->> 'ledger_entry_hash' = short_hash;
