-- version: 3
-- The takes that are ripe for grading. A ripe take is unresolved, not withdrawn, past its due date if it has one, and
-- as old as the settings ask. The oldest come first, but last those on which a judge has failed. One row per take.
SELECT id, page_slug, row_num, claim, holder, since_date, due_date, resolved_quality, is_private
FROM gradeable_takes AS take
WHERE active
    AND resolved_quality IS NULL
    AND coalesce(due_us <= (SELECT now_us FROM settings), 1)
    -- To grade only the confident ones among stated probabilities would bias the score.
    AND weight >= (SELECT iif(kind = 'bet' OR is_weight_exact, ripe_stated_weight, ripe_weight) FROM settings)
    AND since_us <= 1000000 * (SELECT unixepoch(now_us / 1000000, 'unixepoch', -ripe_months || ' months', 'floor') FROM settings)
    -- A bet that a page of results repeats must count once.
    AND page_slug NOT IN (SELECT results_slug FROM restated_takes)
    AND (page_slug, row_num) NOT IN (SELECT page_slug, row_num FROM restated_takes WHERE has_result)
ORDER BY (SELECT total(is_unreadable) FROM judgement_rows WHERE (page_slug, row_num) = (take.page_slug, take.row_num)),
    since_us, page_slug, row_num;
