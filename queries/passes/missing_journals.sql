-- version: 1
-- Counts the CI results that the report cannot use, and names one of their sessions. One row.
-- Stella's store lists each pull request's last result, but only the session's journal says which passes came before it.
-- Stella deletes old journals, and then those passes would silently become unreconciled.
SELECT count(DISTINCT session) AS sessions, count(DISTINCT url) AS results, min(session) AS example
FROM stella_rows AS listed
WHERE type = 'session' AND url IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM stella_rows AS filed WHERE filed.session = listed.session AND filed.execution IS NULL)
    AND NOT EXISTS (SELECT 1 FROM stella_order WHERE stella_order.url = listed.url AND stella_order.final_ci IS NOT NULL);
