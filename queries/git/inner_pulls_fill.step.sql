-- version: 1
-- Finds the pull requests that lie behind a merge, by their forge's wording, among the commits of repository :repo_id from
-- :first_commit_id on. One row of inner_pulls per commit that landed one, and per commit on a branch of a batch.
DELETE FROM inner_pulls WHERE is_fresh(commit_id);

WITH RECURSIVE numbered AS MATERIALIZED (
    SELECT
        id, hash, landing, merged_by, parent_count, committed_us, pull_request, is_batched,
        committer_email = 'noreply@github.com' AS is_by_forge
    FROM commit_rows CROSS JOIN commit_titles ON commit_id = id
    WHERE id >= :first_commit_id AND +repo_id = :repo_id AND NOT is_mainline AND NOT is_edge AND pull_request IS NOT NULL
),

-- A root commit behind a merge begins another project's history, whose pull requests are not this one's. The import
-- ends with the pull request that made it.
importers (first_id, merge_id, merged_by) AS (
    SELECT id, id, merged_by FROM commit_rows WHERE id >= :first_commit_id AND +repo_id = :repo_id AND parent_count = 0 AND NOT is_edge
    UNION ALL
    SELECT first_id, id, iif(id IN (SELECT id FROM numbered), NULL, merge.merged_by)
    FROM importers CROSS JOIN commit_rows AS merge ON (hash, repo_id) = (importers.merged_by, :repo_id)
),

imports AS MATERIALIZED (SELECT first_id, max(merge_id) AS merge_id FROM importers GROUP BY first_id),

merges AS MATERIALIZED (
    SELECT
        numbers.merged_by, merge.committed_us,
        numbers > 1 OR coalesce(lower(branch), '') REGEXP '(?:^|/)(?:dev|devel|develop|development|staging|next|beta|canary|main|master|trunk|v?\d+\.[\dx.]+)$|(?:^|/)release'
            AS gathers_pulls
    FROM (SELECT merged_by, count(DISTINCT pull_request) AS numbers FROM numbered GROUP BY merged_by) AS numbers
    CROSS JOIN commit_rows AS merge ON (merge.hash, merge.repo_id) = (numbers.merged_by, :repo_id)
    CROSS JOIN commit_titles ON commit_id = merge.id
),

pulls AS MATERIALIZED (
    SELECT id, merged_by, is_batched, iif(is_batched, merges.committed_us, numbered.committed_us) AS merged_us
    FROM numbered JOIN merges USING (merged_by)
    WHERE NOT EXISTS (SELECT 1 FROM imports WHERE id >= first_id AND id < merge_id) AND (is_batched OR
        CASE
            WHEN parent_count > 1 THEN EXISTS (SELECT 1 FROM commit_rows WHERE merged_by = numbered.hash)
            -- On an ordinary branch, a "(#12)" that a person wrote is mostly an issue's number.
            ELSE is_by_forge OR gathers_pulls
        END
        -- A number that was used before marks a cherry-pick, or a pull request within somebody's fork.
        AND NOT EXISTS (
            SELECT 1 FROM commit_titles CROSS JOIN commit_rows AS other ON other.id = commit_id
            WHERE pull_request = numbered.pull_request AND +repo_id = :repo_id AND other.id <> numbered.id AND CASE
                WHEN numbered.parent_count > 1 THEN other.id < numbered.id AND (other.is_mainline OR other.parent_count > 1)
                WHEN is_by_forge THEN other.id < numbered.id
                ELSE other.landing <= numbered.landing
            END))
)

INSERT INTO inner_pulls (commit_id, change_id, merged_us)
SELECT id, id, merged_us FROM pulls
UNION ALL
-- The branches of a batch were stored one after the other, each up to its tip.
SELECT commit_rows.id, min(pulls.id), merged_us
FROM pulls CROSS JOIN commit_rows ON commit_rows.merged_by = pulls.merged_by AND +repo_id = :repo_id AND commit_rows.id < pulls.id
WHERE is_batched AND commit_rows.id NOT IN (SELECT id FROM pulls)
GROUP BY commit_rows.id;
