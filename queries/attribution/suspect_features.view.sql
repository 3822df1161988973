-- version: 2
-- What speaks for and against each suspect of a repair, as the model sees it. A share is of the most that any suspect of
-- that repair has, and a part is of what they all have. Who wrote a commit plays no part, since that is what is being judged.
-- One row per repair and suspect. A revert is no suspect: applying a change again does not make its revert a failure.
SELECT
    lineups.fix_id,
    suspect_id,
    1 AS any_suspect,
    most_changed > 0 AS repair_changes_lines,

    changed_lines > 0 AS wrote_a_changed_line,
    changed_lines > 0 AND changed_lines = all_changed AS wrote_every_changed_line,
    1.0 * changed_lines / max(1, most_changed) AS share_of_changed_lines,
    -- Where no name is rare, as in a short history, the lines have to decide.
    changed_lines * 0.3 / (0.3 + most_line_names + most_message_names) / max(1, most_changed) AS changed_lines_without_names,
    changed_lines > 0 AND suspect_id = newest_writer AS is_newest_writer,
    near_weight / max(1, all_near) AS part_of_near_lines,
    iif(most_changed = 0, near_weight / max(1, most_near), 0) AS share_around_an_addition,
    adjacent_lines > 0 AS wrote_beside_an_addition,
    function_lines > 0 AS wrote_in_function,
    1.0 * function_lines / max(1, all_function) AS part_of_function,
    header_lines > 0 AS began_function,
    replaced_lines > 0 AS wrote_an_earlier_form,
    1.0 * replaced_lines / (replaced_lines + max(1, most_changed)) AS part_of_earlier_forms,
    cuts_beside > 0 AS cut_lines_there,

    1.0 * files_written / max(1, most_written) AS share_of_files_written,
    1.0 * files_touched / max(1, most_touched) AS share_of_files_touched,
    recency IS NULL AS touched_no_file,
    coalesce(1.0 / (1 + recency), 0) AS touched_lately,
    ln(1 + max(0, fix.committed_us - suspect.committed_us) / 86400e6) AS age,
    iif(changed_lines > 0, ln(1 + max(0, fix.committed_us - suspect.committed_us) / 86400e6), 0) AS age_of_changed_lines,
    -- In a series, what comes before a fix and only lies near it is mostly groundwork.
    is_on_branch AND changed_lines = 0 AND adjacent_lines = 0 AS is_groundwork,

    removed_names / (0.1 + most_removed_names) AS share_of_removed_names,
    ln(1 + removed_names) AS brought_removed_names,
    ln(1 + added_names) AS brought_added_names,
    line_names / (0.1 + most_line_names) AS share_of_line_names,
    ln(1 + message_names) AS brought_message_names,
    message_names / (0.1 + most_message_names) AS share_of_message_names,
    ln(1 + restored_names) AS dropped_restored_names,
    ln(1 + restored_lines) AS cut_restored_lines,
    ln(1 + title_words) AS has_like_title,
    title_words / (0.1 + most_title_words) AS share_of_title_words,

    ln(1 + added_lines) AS lines_added,
    ln(1 + removed_lines) AS lines_removed,
    moved_share AS moves_code,
    suspect.subject LIKE '%refactor%' OR suspect.subject LIKE '%renam%' OR suspect.subject LIKE '%format%' OR suspect.subject LIKE '%style%'
        OR suspect.subject LIKE '%clean%up%' OR ' ' || suspect.subject LIKE '% move %' AS says_it_tidies,
    EXISTS (SELECT 1 FROM repair_marks WHERE commit_id = suspect_id) AS is_a_fix
FROM (
    SELECT
        fix_id,
        sum(changed_lines) AS all_changed, max(changed_lines) AS most_changed, max(suspect_id) FILTER (WHERE changed_lines > 0) AS newest_writer,
        sum(near_weight) AS all_near, max(near_weight) AS most_near, sum(function_lines) AS all_function,
        max(files_written) AS most_written, max(files_touched) AS most_touched,
        max(removed_names) AS most_removed_names, max(line_names) AS most_line_names,
        max(message_names) AS most_message_names, max(title_words) AS most_title_words
    FROM suspect_rows
    GROUP BY fix_id
) AS lineups
CROSS JOIN suspect_rows ON suspect_rows.fix_id = lineups.fix_id
CROSS JOIN commit_rows AS fix ON fix.id = lineups.fix_id
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_id
WHERE NOT EXISTS (SELECT 1 FROM reverts WHERE revert_id = suspect_id AND NOT is_reapplying)
    -- A history that was grafted in can land earlier and yet be written later.
    AND (recency IS NOT NULL OR changed_lines + function_lines > 0 OR suspect.committed_us <= fix.committed_us);
