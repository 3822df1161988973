-- version: 2
-- public
-- What people have said of repairs, here or in a shared file, under the hashes that the commits have now. A word that was taken back
-- is left out, unless it was shared: then `undo` must reach the others too. `repo` is null if it has lapsed. One row per commit.
SELECT DISTINCT
    coalesce(fix.hash, words.fix) AS fix,
    word,
    coalesce(culprit.hash, words.culprit) AS culprit,
    why,
    iso_time(said_us) AS said_at,
    repos.name AS repo,
    coalesce(fix.subject, fix_subject) AS fix_subject,
    iso_time(coalesce(fix.authored_us, fix_authored_us)) AS fix_authored_at,
    coalesce(culprit.subject, culprit_subject) AS culprit_subject,
    iso_time(coalesce(culprit.authored_us, culprit_authored_us)) AS culprit_authored_at
FROM correction_words AS words
LEFT JOIN repos ON repos.id = words.repo_id
LEFT JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_rows AS culprit ON culprit.id = culprit_id
WHERE word <> 'undo' OR was_shared
ORDER BY said_at, fix
keep_whole();
