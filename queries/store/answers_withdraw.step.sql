-- version: 1
-- Empties the answers that lie behind a judgement whose words have been withheld. An answer is the event just before its judgement.
UPDATE model_answers SET answer = ''
WHERE answer <> '' AND event_id + 1 IN (
    SELECT event_id FROM culprit_judgement_rows WHERE fix NOT IN (SELECT hash FROM commit_rows)
    UNION ALL
    SELECT event_id FROM judgement_rows WHERE evidence GLOB 'Withheld,*'
);

UPDATE event_rows SET raw = json_set(raw, '$.answer', '') WHERE id IN (SELECT event_id FROM model_answers WHERE answer = '');
