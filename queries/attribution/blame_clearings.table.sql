-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- The blames that fail no change however well the lines fit, and why. What a person or a trailer says is
-- overruled only where the fault never reached the mainline. One row per such repair and culprit.
WITH wordings AS MATERIALIZED (SELECT releasing, temporary_change FROM blame_wordings),

pairs AS MATERIALIZED (
    SELECT pairs.*, lower(coalesce(nullif(title, ''), subject)) AS culprit_title
    FROM due_changes
    CROSS JOIN fix_culprits AS pairs USING (repo_id, landing)
    CROSS JOIN commit_rows ON id = culprit_id
    CROSS JOIN commit_titles ON commit_id = culprit_id
),

reasons AS MATERIALIZED (
    SELECT pairs.repo_id, pairs.landing, fix_id, culprit_id, CASE
        WHEN culprit_change.change_id >= change_of(fix.id) THEN 'it was mended on its own branch'
        WHEN evidence IN ('person', 'trailer') THEN NULL
        WHEN judgements.word = 'none' THEN 'a model found that no suspect brought the fault in' || coalesce(': ' || why, '')
        WHEN judgements.word = 'not a fix' THEN 'a model found no fault' || coalesce(': ' || why, '')

        -- A squashed branch may be called a release too, but it holds more code than a version number. So does one whose own code is mended.
        WHEN culprit_title REGEXP releasing AND NOT EXISTS (
            SELECT 1 FROM commit_paths CROSS JOIN path_kinds USING (path_id) CROSS JOIN commit_diffs USING (commit_id)
            WHERE commit_id = culprit_id AND path_kinds.repo_id = pairs.repo_id AND kind = 'code'
                AND (size >= 100 OR evidence IN ('blame', 'message', 'judge'))
        ) THEN 'it only made a release'
        WHEN evidence = 'revert' AND culprit_title REGEXP temporary_change THEN 'it called itself temporary'

        -- A rebase gives its commits one time of commit, and leaves them their times of writing.
        WHEN fix.committed_us - culprit.committed_us BETWEEN 0 AND 2e6 AND fix.authored_us < culprit.committed_us AND change_of(fix.id) = fix.id
            THEN 'it landed together with the repair'
        WHEN evidence IN ('revert', 'message', 'judge') THEN NULL

        -- A name that only its branch had is enough, unless it is one among many that the repair adds.
        WHEN EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = pairs.fix_id AND branch_names >= max(1, added_names / 10.0))
            THEN 'the repair completes what its own branch began'
        WHEN EXISTS (
            SELECT 1 FROM change_commits AS parts CROSS JOIN commit_rows AS part ON part.id = parts.commit_id
            WHERE in_change(parts, culprit_change)
                AND (part.authored_us, part.author_email, part.subject) = (fix.authored_us, fix.author_email, fix.subject)
        ) OR EXISTS (
            SELECT 1 FROM commit_trailers CROSS JOIN commit_rows AS original ON abbreviates(value, original.hash)
            WHERE commit_id = fix.id AND +kind = 'picked from' AND change_of(original.id) = culprit_change.change_id
        ) THEN 'the repair is a copy of it'
        WHEN fix.authored_us < culprit.authored_us THEN 'the repair was written before it'

        WHEN (
            SELECT max(kind = 'code') AND max(theirs.path_id IS NOT NULL) AND NOT max(theirs.path_id IS NOT NULL AND kind IN ('code', 'manifest'))
            FROM commit_paths AS own
            CROSS JOIN path_kinds USING (path_id)
            LEFT JOIN commit_paths AS theirs ON (theirs.commit_id, theirs.path_id) = (culprit_id, own.path_id)
            WHERE own.commit_id = fix_id AND path_kinds.repo_id = pairs.repo_id
        ) AND NOT EXISTS (SELECT 1 FROM fix_lines WHERE fix_id = pairs.fix_id AND origin_id = culprit_id AND NOT is_minor)
            THEN 'it shares only tests, samples or bookkeeping with the repair'
    END AS reason
    FROM pairs
    CROSS JOIN wordings
    CROSS JOIN commit_rows AS fix ON fix.id = fix_id
    CROSS JOIN commit_rows AS culprit ON culprit.id = culprit_id
    CROSS JOIN change_commits AS culprit_change ON culprit_change.commit_id = culprit_id
    LEFT JOIN culprit_judgements AS judgements ON judgements.fix = fix.hash
)

SELECT * FROM reasons WHERE reason IS NOT NULL;
