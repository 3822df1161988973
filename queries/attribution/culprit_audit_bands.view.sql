-- version: 1
-- Whether the probability of each audited repair's likeliest suspect holds: what was stated beside how often the
-- suspect was right. One row per repository and band of probability.
WITH truths AS MATERIALIZED (SELECT * FROM audit_truths),

bands (band, low, high) AS (VALUES ('under 0.3', 0, 0.3), ('0.3 to 0.5', 0.3, 0.5), ('0.5 to 0.7', 0.5, 0.7), ('0.7 to 0.9', 0.7, 0.9), ('0.9 or more', 0.9, 2))

SELECT repos.name AS repo, band, count(*) AS fixes, avg(probability) AS stated, avg((fix_id, suspect_id) IN (SELECT fix_id, culprit_id FROM truths)) AS observed
FROM (SELECT DISTINCT fix_id, repo_id FROM truths)
CROSS JOIN suspect_ranks USING (fix_id)
CROSS JOIN bands ON probability >= low AND probability < high
CROSS JOIN repos ON repos.id = repo_id
WHERE rank = 1
GROUP BY repo_id, band
ORDER BY repos.name, repo_id, low;
