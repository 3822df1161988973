-- version: 1
-- The :most verdicts, among those that pass the run's filters, that were last shown to be wrong. One row per verdict.
SELECT
    falsifications.skill, falsifications.repo, coalesce(falsifications.verdict, 'none') AS verdict, via, commit_hash,
    coalesce(date(made_at), 'undated') AS made_on,
    verdict_confidence AS probability,
    coalesce(commit_subject, reasoning) AS evidence
FROM falsifications, settings
WHERE falsifications.skill IS NOT NULL
    AND (only_sources IS NULL OR 'verdicts' IN (SELECT value FROM json_each(only_sources)))
    AND (only_forecasters IS NULL OR falsifications.skill IN (SELECT value FROM json_each(only_forecasters)))
    AND (only_repos IS NULL OR falsifications.repo IN (SELECT value FROM json_each(only_repos)))
    AND (since_us IS NULL OR unixepoch(made_at) * 1000000 >= since_us)
    AND (until_us IS NULL OR unixepoch(made_at) * 1000000 < until_us)
ORDER BY coalesce(committed_at, made_at) DESC, hash
LIMIT :most;
