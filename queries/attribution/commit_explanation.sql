-- version: 4
-- What commit :key is, what became of the change that landed it, and whether it is a repair. One row.
SELECT
    own.hash AS id,
    repos.name AS repo,
    own.subject,
    proper_name(own.repo_id, own.author_name, own.author_email) AS author,
    changes.agent,
    changes.pull_request,
    change.hash AS change,
    iso_time(member.merged_us) AS merged_at,
    changes.size,
    CASE
        WHEN changes.repair IS NOT NULL THEN printf('failed: repaired by %.12s after %.1f days', changes.repair, changes.days_to_repair)
        WHEN changes.doubtful_probability IS NOT NULL THEN printf('%s: a repair blames it, but is only %d%% sure',
            iif(changes.is_settled, 'probably held', 'pending'), floor(100 * changes.doubtful_probability))
        WHEN changes.is_settled THEN 'held for ' || within_days || ' days'
        WHEN change.is_edge THEN 'unknown: it lies at a shallow clone''s edge'
        WHEN changes.hash IS NULL AND is_outer THEN 'no change: it only brings in other pull requests, each of which is one'
        ELSE 'pending: the history is not yet known for ' || within_days || ' days after it'
    END AS conclusion,
    coalesce(
        (SELECT 'yes, by ' || CASE recognised_by
            WHEN 'person' THEN 'a person''s word' WHEN 'revert' THEN 'being a revert' WHEN 'pattern' THEN '--fix-pattern' ELSE 'its ' || recognised_by END
         FROM repair_rows WHERE fix_id = own.id),
        (SELECT 'no: a person said so' || coalesce(' (' || why || ')', '') FROM commit_corrections WHERE fix_id = own.id),
        (SELECT 'no: ' || why_no_fault FROM repair_marks WHERE commit_id = own.id),
        (SELECT 'no: it changes only comments, white space, prose or tests' FROM traced_fixes WHERE fix_id = own.id AND NOT changes_code),
        (SELECT 'no: a model said so' || coalesce(' (' || why || ')', '') FROM culprit_judgements WHERE fix = own.hash AND word = 'not a fix'),
        (SELECT 'no: it applies a reverted change again' FROM reverts WHERE revert_id = own.id AND is_reapplying),
        (SELECT 'counted with another commit of its change' FROM repair_marks WHERE commit_id = own.id AND recognised_by <> 'revert'),
        'no') AS is_a_repair,
    'evidence' AS attribution,
    changes.model
FROM commit_rows AS own
CROSS JOIN settings
CROSS JOIN repos ON repos.id = own.repo_id
CROSS JOIN change_commits AS member ON member.commit_id = own.id
CROSS JOIN commit_rows AS change ON change.id = member.change_id
LEFT JOIN changes ON changes.hash = change.hash AND changes.repo = repos.name
WHERE own.id = :key
LIMIT 1;
