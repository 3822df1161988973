-- version: 1
-- A merge has moved lines of ledger :source_id, and their former events are gone. This drops the rows that were
-- derived from those events, before the new ones are stored, so that the tables do not grow with each merge.
DROP TABLE IF EXISTS temp.event_gaps;

-- The ranges of ids that lie in no read. Looking in this small table is far quicker than looking for each event.
CREATE TEMP TABLE event_gaps (last_id INTEGER PRIMARY KEY, first_id INTEGER NOT NULL);
INSERT INTO event_gaps
SELECT last_id, first_id
FROM (
    SELECT first_event_id - 1 AS last_id, lag(last_event_id, 1, 0) OVER (ORDER BY first_event_id) + 1 AS first_id
    FROM reads
    WHERE first_event_id <= last_event_id
)
WHERE first_id <= last_id;

DELETE FROM predicate_rows
WHERE event_id IN (SELECT event_id FROM event_gaps CROSS JOIN predicate_rows ON event_id BETWEEN first_id AND last_id);

DELETE FROM verdict_rows
WHERE event_id IN (SELECT event_id FROM event_gaps CROSS JOIN verdict_rows ON event_id BETWEEN first_id AND last_id);

DELETE FROM verdict_paths
WHERE project_id IN (SELECT id FROM verdict_projects WHERE ledger_id = :source_id)
    AND verdict_id >= (SELECT first_id FROM event_gaps WHERE last_id >= verdict_id ORDER BY last_id LIMIT 1);

DELETE FROM meta WHERE key = 'gated_paths_checked'; -- its warnings went with the events
