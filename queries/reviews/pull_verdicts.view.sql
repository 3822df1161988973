-- version: 2
-- Each level that a bot stated on a pull request, and each approval or request for changes, with the
-- reason if it does not count. One row per remark and reviewer. A known bot's approval goes under its
-- login and not its name, so that one reviewer's levels are all on one scale.
SELECT
    summaries.pull_id,
    summaries.position,
    summaries.reviewer,
    summaries.level,
    summaries.risk,
    1 AS is_summary,
    coalesce(remarks.edited_us, remarks.said_us) AS said_us,
    CASE
        WHEN pulls.merged_us IS NULL THEN 'not merged'
        WHEN remarks.state = 'DISMISSED' THEN 'dismissed'
        WHEN remarks.kind <> 'description' AND remarks.said_us IS NULL THEN 'never submitted'
        WHEN remarks.said_us > pulls.merged_us THEN 'after the merge'
        WHEN remarks.edited_us > pulls.merged_us THEN 'edited after the merge'
    END AS ignored_because,
    coalesce(summaries.reviewed_hash, remarks.reviewed_hash) AS reviewed_hash
FROM pull_summaries AS summaries
CROSS JOIN pull_remarks AS remarks USING (pull_id, position)
CROSS JOIN pull_landings AS pulls ON pulls.id = summaries.pull_id
WHERE summaries.level IS NOT NULL AND bot_applies(summaries.scope, summaries.reviewer, pulls.repo_id)

UNION ALL

-- An edit changes a review's text, but never its state.
SELECT
    remarks.pull_id,
    remarks.position,
    remarks.login,
    lower(replace(remarks.state, '_', ' ')),
    remarks.state <> 'APPROVED',
    0,
    remarks.said_us,
    CASE
        WHEN pulls.merged_us IS NULL THEN 'not merged'
        WHEN remarks.state = 'DISMISSED' THEN 'dismissed'
        WHEN remarks.said_us IS NULL THEN 'never submitted'
        WHEN remarks.said_us > pulls.merged_us THEN 'after the merge'
        WHEN remarks.login IS NULL THEN 'by a deleted user'
        WHEN remarks.login = pulls.author COLLATE NOCASE THEN 'by the author'
    END,
    remarks.reviewed_hash
FROM pull_remarks AS remarks
CROSS JOIN pull_landings AS pulls ON pulls.id = remarks.pull_id
WHERE remarks.state IN ('APPROVED', 'CHANGES_REQUESTED') OR remarks.state = 'DISMISSED' AND NOT EXISTS (
    SELECT 1 FROM pull_summaries WHERE (pull_id, position) = (remarks.pull_id, remarks.position) AND level IS NOT NULL);
