-- version: 2
-- public
-- The takes that --dedup drops, each beside the earlier take that it repeats. One row per dropped take.
SELECT
    dropped.page_slug || '#' || dropped.row_num AS id,
    kept.page_slug || '#' || kept.row_num AS duplicate_of,
    dropped.similarity,
    dropped_row.holder,
    dropped_row.claim,
    kept_row.claim AS kept_claim
FROM current_takes AS dropped
CROSS JOIN current_takes AS kept ON kept.page_slug = dropped.page_slug AND kept.row_num = dropped.duplicate_of
CROSS JOIN take_rows AS dropped_row ON dropped_row.event_id = dropped.take_id
CROSS JOIN take_rows AS kept_row ON kept_row.event_id = kept.take_id
ORDER BY dropped.page_slug, dropped.row_num
keep_whole();
