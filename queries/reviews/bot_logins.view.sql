-- version: 1
-- The bot behind each login, by its shortest name. One row per login, in lower case.
SELECT lower(login) AS login, min(reviewer) AS bot FROM review_bots GROUP BY lower(login);
