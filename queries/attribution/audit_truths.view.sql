-- version: 2
-- What an audit takes for the truth: the commits that Fixes: trailers name. One row per repair and culprit.
SELECT DISTINCT fix_id, culprit_id, repo_id, committed_us, landing
FROM named_culprit_rows
CROSS JOIN commit_rows ON commit_rows.id = fix_id
WHERE evidence = 'trailer' AND culprit_id IS NOT NULL AND repo_id IN (SELECT id FROM selected_repos);
