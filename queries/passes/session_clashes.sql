-- version: 1
-- Finds sessions that two of Stella's logs both claim, with different events. Only the log read later counts, so
-- ingest warns of it. It looks at the events after :after_event_id. One row, with a count and an example, or none.
SELECT
    'session' AS noun,
    count(DISTINCT earlier.session) AS n,
    min(earlier.session) AS id,
    earlier_event.path AS earlier_path,
    later_event.path AS later_path
FROM stella_rows AS later
CROSS JOIN stella_rows AS earlier
    ON earlier.session = later.session AND earlier.execution IS later.execution AND earlier.position = later.position
CROSS JOIN events AS earlier_event ON earlier_event.id = earlier.event_id
CROSS JOIN events AS later_event ON later_event.id = later.event_id
WHERE later.event_id > max(earlier.event_id, :after_event_id) AND earlier_event.path <> later_event.path
    AND later.gist <> earlier.gist AND 'session' NOT IN (earlier.type, later.type)
HAVING n > 0;
