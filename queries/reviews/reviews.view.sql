-- version: 1
-- Each review beside what became of its change. `risk` orders a reviewer's levels, safest first, and is no probability.
-- `failed` is null until the change is settled. A review of a pull request that was rebased stands at its last change,
-- and failed if any of them did. One row per change and reviewer.
WITH spans AS (
    SELECT ties.*, coalesce(parts.change_id, ties.change_id) AS part_id
    FROM (SELECT * FROM review_ties LIMIT -1) AS ties
    LEFT JOIN (SELECT * FROM pull_changes LIMIT -1) AS parts ON parts.pull_id = ties.pull_id AND last_change_id = ties.change_id
),

fared AS (
    SELECT
        spans.change_id, spans.repo_id, pull_id, reviewer, level, risk, origin,
        iif(count(size) = count(*), sum(size), NULL) AS size,
        min(is_settled) AS is_settled, max(failed) AS failed, max(expected_rate) AS expected_rate, max(merged_us) AS merged_us
    FROM spans
    CROSS JOIN (SELECT * FROM change_fates LIMIT -1) AS fates ON fates.change_id = part_id
    GROUP BY spans.change_id, reviewer
)

SELECT
    repos.name AS repo,
    commit_rows.hash,
    coalesce(pull_rows.number, commit_titles.pull_request) AS pull_request,
    reviewer,
    level,
    risk,
    origin,
    size,
    is_settled,
    iif(is_settled, failed, NULL) AS failed,
    iif(is_settled, expected_rate, NULL) AS expected_rate,
    iso_time(fared.merged_us) AS merged_at
FROM fared
CROSS JOIN commit_rows ON commit_rows.id = change_id
CROSS JOIN repos ON repos.id = fared.repo_id
LEFT JOIN pull_rows ON pull_rows.id = pull_id
LEFT JOIN commit_titles ON commit_id = change_id
WHERE passes_filter(only_forecasters, reviewer) AND in_period(fared.merged_us);
