-- version: 3
-- The likeliest suspects of each repair, with what ties each to it in words. One row per repair and suspect.
SELECT
    suspect_ranks.fix_id,
    rank,
    suspect_ranks.suspect_id,
    probability,
    ltrim(replace(printf(' %d days before', max(0, fix.committed_us - suspect.committed_us) / days_us(1)), ' 1 days', ' 1 day'))
        || CASE
            WHEN changed_lines > 0 THEN printf('; wrote %d changed line%s', changed_lines, iif(changed_lines > 1, 's', ''))
            WHEN near_weight > 0 THEN '; wrote lines nearby'
            WHEN replaced_lines > 0 THEN '; wrote the lines'' earlier form'
            WHEN function_lines > 0 THEN '; wrote in the same function'
            WHEN recency IS NOT NULL THEN '; touched the file'
            ELSE '' END
        || iif(restored_lines > 0 OR restored_names >= 0.5, '; removed what is put back', '')
        || iif(line_names + message_names >= 0.5 OR line_names + near_names > 0 AND recency IS NULL, '; brought in its names', '')
        || iif(moved_share > 0.8, '; mostly moves code', '')
        || iif(change_of(suspect.id) = change_of(fix.id), '; is on the repair''s own branch', '') AS why
FROM suspect_ranks
CROSS JOIN commit_rows AS fix ON fix.id = suspect_ranks.fix_id
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_ranks.suspect_id
LEFT JOIN suspect_rows USING (fix_id, suspect_id);
