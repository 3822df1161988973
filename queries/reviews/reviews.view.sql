-- version: 3
-- public
-- Each review beside what became of its change. `risk` orders a reviewer's levels, safest first, and is no probability.
-- `failed` is null until the change is settled. A review of a pull request that was rebased stands at its last change,
-- and failed if any of them did. It `is_stale` if it was of another commit than the one merged, which is null where either is unknown.
-- One row per change and reviewer.
WITH fates AS MATERIALIZED (SELECT * FROM change_fates),

-- What a review can be about: a change, under the pull_id 0, or all the changes of a pull request.
reviewed (change_id, pull_id, merged_us, size, is_settled, failed, expected_rate, class, code_lines, expected_doubt) AS (
    SELECT change_id, 0, merged_us, size, is_settled, failed, expected_rate, class, code_lines, expected_doubt FROM fates
    UNION ALL
    SELECT
        last_change_id, pull_id, max(merged_us), iif(count(size) = count(*), sum(size), NULL), min(is_settled),
        iif(min(is_settled), max(failed), NULL), iif(min(is_settled), max(expected_rate), NULL),
        -- The classes of code sort first, and then dependencies.
        iif(count(class) = count(*), iif(sum(code_lines) > 0, size_class(sum(code_lines)), min(class)), NULL),
        iif(count(code_lines) = count(*), sum(code_lines), NULL), iif(min(is_settled), max(expected_doubt), NULL)
    FROM pull_changes JOIN fates USING (change_id)
    GROUP BY pull_id, last_change_id
),

described AS MATERIALIZED (
    SELECT
        reviewed.*, repos.name AS repo, hash, CAST(coalesce(pull_rows.number, pull_request) AS INTEGER) AS pull_request,
        iso_time(reviewed.merged_us) AS merged_at
    FROM reviewed
    CROSS JOIN change_facts USING (change_id)
    CROSS JOIN repos ON repos.id = repo_id
    LEFT JOIN pull_rows ON pull_rows.id = pull_id
    WHERE in_period(reviewed.merged_us)
)

SELECT
    repo, hash, pull_request, reviewer, level, risk, origin, size, is_settled, failed, expected_rate, merged_at, is_stale,
    class, code_lines, expected_doubt
FROM review_ties
CROSS JOIN described ON described.change_id = review_ties.change_id AND described.pull_id = coalesce(review_ties.pull_id, 0)
WHERE passes_filter(only_forecasters, reviewer)
keep_whole();
