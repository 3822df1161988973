-- version: 2
-- The two chances whose product is the probability of each blame that concerns commit :key. One row per blame that is weighed.
SELECT hash AS repair, chance_of(fault_scores.score) AS there_was_a_fault, chance_of(origin_scores.score) AS this_change_made_it
FROM commit_links
CROSS JOIN fault_scores USING (fix_id, culprit_id)
CROSS JOIN origin_scores USING (fix_id, culprit_id)
CROSS JOIN commit_rows ON id = fix_id
WHERE commit_id = :key AND probability IS NOT NULL
ORDER BY fix_id, culprit_id;
