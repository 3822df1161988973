-- version: 1
-- Pending takes of at least :min_weight that are :min_age_months old and past any due date, oldest first. One row per take.
SELECT id, page_slug, row_num, claim, holder, since_date, due_date, resolved_quality
FROM gradeable_takes
WHERE active
    AND resolved_quality IS NULL
    AND coalesce(due_us <= (SELECT now_us FROM settings), 1)
    AND weight >= :min_weight
    AND since_us <= 1000000 * (SELECT unixepoch(now_us / 1000000, 'unixepoch', -:min_age_months || ' months', 'floor') FROM settings)
ORDER BY since_us, page_slug, row_num;
