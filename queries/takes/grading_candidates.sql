-- version: 2
-- The takes that are ripe for grading, oldest first. A ripe take is unresolved, not withdrawn, past its due date
-- if it has one, and as confident and as old as the settings ask. One row per take.
SELECT id, page_slug, row_num, claim, holder, since_date, due_date, resolved_quality
FROM gradeable_takes
WHERE active
    AND resolved_quality IS NULL
    AND coalesce(due_us <= (SELECT now_us FROM settings), 1)
    AND weight >= (SELECT ripe_weight FROM settings)
    AND since_us <= 1000000 * (SELECT unixepoch(now_us / 1000000, 'unixepoch', -ripe_months || ' months', 'floor') FROM settings)
ORDER BY since_us, page_slug, row_num;
