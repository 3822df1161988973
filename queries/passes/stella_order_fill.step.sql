-- version: 1
-- Picks the events of Stella's that count, and numbers them. One row of stella_order per event.
-- Events from Stella's store come first, in the order of its turns. Those from files follow, by session and line.
DELETE FROM stella_order;

WITH standing AS (
    SELECT stella_rows.*
    FROM stella_rows
    CROSS JOIN event_rows ON event_rows.id = stella_rows.event_id
    CROSS JOIN reads ON reads.id = event_rows.read_id
    WHERE type <> 'session'
        -- The latest record of a position wins.
        AND NOT EXISTS (
            SELECT 1 FROM stella_rows AS later
            WHERE later.session = stella_rows.session AND later.execution IS stella_rows.execution
                AND later.position = stella_rows.position AND later.event_id > stella_rows.event_id AND later.type <> 'session')
        -- An edit above a line moves it, and it must not count at both places.
        AND NOT (stella_rows.event_id > reads.last_held_event_id AND EXISTS (
            SELECT 1 FROM stella_rows AS moved
            WHERE moved.session = stella_rows.session AND moved.gist = stella_rows.gist AND moved.event_id > reads.last_event_id))
        -- A file has more of a session than the store does.
        AND (execution IS NULL OR NOT EXISTS (
            SELECT 1 FROM stella_rows AS filed WHERE filed.session = stella_rows.session AND filed.execution IS NULL))
)

INSERT INTO stella_order (ordinal, event_id, session, url, final_ci)
SELECT
    row_number() OVER (ORDER BY execution IS NULL, execution, iif(execution IS NULL, session, NULL), position, event_id),
    event_id, session, url, final_ci
FROM standing;
