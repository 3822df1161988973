-- version: 2
-- public
-- Every verdict that a judge model has given on a take, whether or not it became the take's resolution. One row
-- per verdict.
SELECT
    judgement_rows.page_slug || '#' || judgement_rows.row_num AS id,
    claim, verdict, confidence, is_clamped, reasoning, outcome_date, is_unreadable, judge, prompt_version, evidence, evidence_hash,
    events.read_at AS judged_at,
    judgement_rows.event_id
FROM judgement_rows
CROSS JOIN events ON events.id = judgement_rows.event_id;
