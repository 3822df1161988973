-- version: 3
-- The commits that a closed regression issue names by a hash, or by a start of one that fits no other commit. One row per commit.
WITH resolved AS (
    SELECT issue_mentions.number, min(commit_rows.id) AS commit_id
    FROM issue_mentions
    CROSS JOIN commit_rows
        ON abbreviates(issue_mentions.word, commit_rows.hash)
        AND +commit_rows.repo_id = issue_mentions.repo_id
    GROUP BY issue_mentions.repo_id, issue_mentions.number, issue_mentions.word
    HAVING count(*) = 1
)

SELECT commit_id, min(number) AS issue
FROM resolved
GROUP BY commit_id;
