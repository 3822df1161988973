-- version: 2
-- The commits that reverts, Fixes: trailers and accusing messages name. Where a revert or a trailer names no one
-- commit, the culprit is null and there is a reason. One row per commit and name.
SELECT fix_id, evidence, culprit_id, reason
FROM named_culprit_rows
CROSS JOIN commit_rows ON id = fix_id
WHERE +landing > 0;
