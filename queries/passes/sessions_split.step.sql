-- version: 1
-- A stream is named by its file, so two runs may have one name: `stella run > events.jsonl` overwrites the last one.
-- This gives each later run a session of its own, such as events~2. It goes by recordings: a recording is a file's
-- events from one reading of it from the start until the next.
CREATE TEMP TABLE recorded AS
WITH marks AS MATERIALIZED (
    SELECT name, event_id AS recording, file_id, lead(event_id, 1, 9e18) OVER (PARTITION BY file_id ORDER BY event_id) AS next_recording
    FROM stella_rows
    CROSS JOIN event_rows ON event_rows.id = event_id
    CROSS JOIN reads ON reads.id = read_id
    CROSS JOIN files ON files.id = file_id
    WHERE type = 'session' AND execution IS NULL
        AND name IN (SELECT name FROM stella_rows WHERE type = 'session' AND execution IS NULL GROUP BY name HAVING count(*) > 1)
        AND path NOT GLOB '*[/\]journal.jsonl' -- a journal is named by the id that Stella gave its session
)

SELECT marks.name, recording, event_id, iif(type = 'session', NULL, gist) AS gist, type = 'commit' OR instr(raw, '"ts"') AS is_unique
FROM marks
CROSS JOIN reads ON reads.file_id = marks.file_id AND first_event_id >= recording AND first_event_id < next_recording
CROSS JOIN stella_rows ON event_id BETWEEN first_event_id AND last_event_id
CROSS JOIN event_rows ON event_rows.id = event_id;

WITH gists AS MATERIALIZED (
    SELECT *, count(*) OVER (PARTITION BY recording) AS size
    FROM (SELECT DISTINCT name, recording, gist, is_unique FROM recorded WHERE gist IS NOT NULL)
),

-- Two recordings are of one run if they share a commit or a timed event, or if one has all of the other's events.
same_run AS (
    SELECT later.recording, earlier.recording AS first
    FROM gists AS later
    JOIN gists AS earlier ON (earlier.name, earlier.gist) = (later.name, later.gist) AND earlier.recording < later.recording
    GROUP BY later.recording, earlier.recording
    HAVING max(later.is_unique) OR count(*) IN (min(later.size), min(earlier.size))
    UNION
    SELECT recording, recording FROM recorded
),

runs AS MATERIALIZED (SELECT recording, min(first) AS first FROM same_run GROUP BY recording),

numbered AS (
    SELECT event_id, dense_rank() OVER (PARTITION BY name ORDER BY first) AS number FROM recorded JOIN runs USING (recording)
)

UPDATE stella_rows SET session = name || iif(number = 1, '', '~' || number) FROM numbered WHERE numbered.event_id = stella_rows.event_id;

DROP TABLE temp.recorded;
