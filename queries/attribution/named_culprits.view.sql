-- version: 2
-- The commits that "This reverts commit" lines and "Fixes:" trailers name. The culprit is null unless
-- exactly one commit matches. One row per fix and name.
SELECT
    trailers.commit_id AS fix_id,
    iif(trailers.kind = 'reverts', 'revert', 'trailer') AS evidence,
    iif(count(named.id) = 1, min(named.id), NULL) AS culprit_id,
    CASE count(named.id)
        WHEN 0 THEN trailers.value || ' names no commit in '
            || iif((SELECT shallow FROM repos WHERE id = fix.repo_id) <> '', 'this shallow clone', 'the history')
        WHEN 1 THEN NULL
        ELSE trailers.value || ' is ambiguous'
    END AS reason
FROM commit_trailers AS trailers
CROSS JOIN commit_rows AS fix ON fix.id = trailers.commit_id
LEFT JOIN commit_rows AS named ON abbreviates(trailers.value, named.hash)
    AND +named.repo_id = fix.repo_id AND +named.landing <= fix.landing AND named.id <> fix.id
WHERE trailers.kind IN ('reverts', 'fixes') AND fix.landing > 0
GROUP BY trailers.kind, trailers.value, trailers.commit_id
-- "Fixes: 1234567" that matches no commit is a bug's number.
HAVING count(named.id) > 0 OR trailers.kind = 'reverts' OR trailers.value GLOB '*[a-f]*';
