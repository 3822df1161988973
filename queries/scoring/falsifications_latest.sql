-- version: 2
-- The verdicts that were most recently shown to be wrong, up to :most of them, within the run's filters. One row per verdict.
SELECT
    falsifications.skill, falsifications.repo, coalesce(falsifications.verdict, 'none') AS verdict, via, commit_hash,
    coalesce(date(made_at), 'undated') AS made_on,
    verdict_confidence AS probability,
    coalesce(commit_subject, reasoning) AS evidence
FROM falsifications
WHERE falsifications.skill IS NOT NULL
    AND passes_filter(only_sources, 'verdicts')
    AND passes_filter(only_forecasters, falsifications.skill)
    AND passes_filter(only_repos, falsifications.repo)
    AND in_period(unixepoch(made_at) * 1000000)
ORDER BY coalesce(committed_at, made_at) DESC, hash
LIMIT :most;
