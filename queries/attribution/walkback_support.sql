-- version: 3
-- How many of the verdicts that walkback blames are also blamed by evidence. One row, which counts none under the rule `evidence`
-- or with no repository.
SELECT count(*) AS blames, coalesce(sum(verdict_rows.event_id IN (SELECT verdict_id FROM verdict_blames)), 0) AS borne_out
FROM walkback_lines
CROSS JOIN falsification_rows AS line USING (event_id)
CROSS JOIN verdict_rows INDEXED BY verdict_rows_singular ON standing_line_id = line.event_id
CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
WHERE (standing_line_id IS NOT NULL OR is_superseded = 1) AND line.is_falsified AND verdict = 'PASS' AND NOT is_superseded
    AND NOT by_evidence(names_change) AND EXISTS (SELECT 1 FROM repos);
