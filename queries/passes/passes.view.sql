-- version: 3
-- public
-- Each passing verdict of Stella's, with its outcome and the evidence for it. One row per pass.
WITH markers AS MATERIALIZED (
    SELECT commit_id, value, substr(value, 1, 7) AS start FROM commit_trailers WHERE kind = 'reverts'
    UNION ALL
    SELECT commit_id, hash, substr(hash, 1, 7) FROM culprit_names CROSS JOIN commit_rows ON id = named_id
    WHERE evidence = 'revert' AND form = 'pull request'
),

reverted AS MATERIALIZED (
    SELECT credited.session, credited.ordinal, credited.sha, min(commit_rows.hash) AS revert
    FROM credited_commits AS credited
    CROSS JOIN markers AS marker ON marker.start = substr(credited.sha, 1, 7)
    CROSS JOIN commit_rows ON commit_rows.id = marker.commit_id
    WHERE (instr(marker.value, credited.sha) = 1 OR instr(credited.sha, marker.value) = 1)
        AND commit_rows.parent_count < 2
    GROUP BY credited.ordinal
),

marked AS (
    SELECT
        events.*,
        reverted.ordinal AS revert_ordinal,
        -- A result from the pass's own session either closed it, or ran before its work existed.
        (SELECT max(ordinal) FROM stella_order WHERE url = events.url AND final_ci IS NOT NULL AND session <> events.session) AS elsewhere_ordinal
    FROM stella_events AS events
    LEFT JOIN reverted ON reverted.ordinal = events.ordinal
),

-- What comes next in the session, as seen from each event.
looking_ahead AS (
    SELECT
        *,
        min(ordinal) FILTER (WHERE final_ci IS NOT NULL) OVER ahead AS closing_ordinal,
        min(revert_ordinal) OVER ahead AS next_revert_ordinal,
        min(ordinal) FILTER (WHERE elsewhere_ordinal IS NOT NULL) OVER ahead AS next_settled_ordinal
    FROM marked
    WINDOW ahead AS (PARTITION BY session ORDER BY ordinal DESC)
),

decided AS (
    SELECT
        pass.*,
        closing.final_ci AS session_ci,
        CASE
            WHEN closing.final_ci = 'failing' THEN 'ci' -- CI caught it before any revert
            WHEN reverted.ordinal IS NOT NULL THEN 'revert'
            WHEN closing.final_ci = 'passing' THEN 'ci'
            WHEN late.ordinal IS NOT NULL THEN 'late ci'
            -- A commit that nobody reverted confirms nothing.
        END AS evidence,
        coalesce(closing.final_ci, late.final_ci) AS ci,
        coalesce(closing.url, late.url) AS pull_request,
        reverted.sha AS reverted_commit,
        reverted.revert
    FROM looking_ahead AS pass
    LEFT JOIN stella_order AS closing ON closing.ordinal = pass.closing_ordinal
    LEFT JOIN reverted ON reverted.ordinal = pass.next_revert_ordinal AND reverted.ordinal <= coalesce(pass.closing_ordinal, reverted.ordinal)
    LEFT JOIN marked AS credited ON credited.ordinal = pass.next_settled_ordinal
    LEFT JOIN stella_order AS late ON late.ordinal = credited.elsewhere_ordinal
    WHERE pass.passed
)

SELECT
    session,
    iif(deterministic, 'deterministic', 'unproven') AS cohort,
    CASE verifier_independent WHEN 0 THEN 'self_graded' WHEN 1 THEN 'independent' ELSE 'unknown' END AS grader,
    is_uncorroborated,
    CASE
        WHEN evidence IS NULL THEN 'unreconciled'
        WHEN evidence = 'revert' OR ci = 'failing' THEN 'false positive'
        ELSE 'confirmed'
    END AS outcome,
    evidence,
    evidence IS NOT NULL AND session_ci IS NULL AS is_settled_late,
    ci, pull_request, reverted_commit, revert,
    (SELECT path || ':' || line FROM events WHERE id = decided.event_id) AS source_line,
    event_id
FROM decided
ORDER BY ordinal;
