-- version: 1
-- What speaks for and against each suspect of a repair, as the model sees it. Counts enter as logarithms, or as shares
-- of the most that any suspect of that repair has. Who wrote a commit plays no part, since that is what is being judged.
-- One row per repair and suspect. A revert is no suspect: applying a change again does not make its revert a failure.
SELECT
    most.fix_id,
    suspect_id,
    1 AS any_suspect,
    most.changed_lines > 0 AS repair_changes_lines,
    suspect_rows.changed_lines > 0 AS wrote_a_changed_line,
    1.0 * suspect_rows.changed_lines / max(1, most.changed_lines) AS share_of_changed_lines,
    suspect_rows.changed_lines > 0 AND suspect_id = most.newest_writer AS is_newest_writer,
    suspect_rows.near_weight / max(1, most.near_weight) AS share_of_near_lines,
    iif(most.changed_lines = 0, suspect_rows.near_weight / max(1, most.near_weight), 0) AS share_around_an_addition,
    adjacent_lines > 0 AS wrote_beside_an_addition,
    1.0 * suspect_rows.function_lines / max(1, most.function_lines) AS share_of_function,
    suspect_rows.function_lines > 0 AS wrote_in_function,
    header_lines > 0 AS began_function,
    replaced_lines > 0 AS wrote_an_earlier_form,
    1.0 * replaced_lines / (replaced_lines + max(1, most.changed_lines)) AS share_of_earlier_forms,
    cuts_beside > 0 AS cut_lines_there,
    1.0 * suspect_rows.files_written / max(1, most.files_written) AS share_of_files_written,
    1.0 * suspect_rows.files_touched / max(1, most.files_touched) AS share_of_files_touched,
    coalesce(1.0 / (1 + recency), 0) AS touched_lately,
    ln(1 + max(0, fix.committed_us - suspect.committed_us) / 86400e6) AS age,
    ln(1 + removed_names) AS brought_removed_names,
    ln(1 + added_names) AS brought_added_names,
    suspect_rows.line_names / (0.1 + most.line_names) AS share_of_line_names,
    suspect_rows.near_names / (0.1 + most.near_names) AS share_of_near_names,
    suspect_rows.message_names / (0.1 + most.message_names) AS share_of_message_names,
    ln(1 + first_names) AS first_with_names,
    ln(1 + restored_names) AS dropped_restored_names,
    restored_lines > 0 AS cut_restored_lines,
    ln(1 + title_words) AS has_like_title,
    ln(1 + added_lines) AS lines_added,
    ln(1 + removed_lines) AS lines_removed,
    moved_share AS moves_code,
    EXISTS (SELECT 1 FROM repair_marks WHERE commit_id = suspect_id) AS is_a_fix
FROM (
    SELECT
        fix_id, max(changed_lines) AS changed_lines, max(near_weight) AS near_weight, max(function_lines) AS function_lines,
        max(files_written) AS files_written, max(files_touched) AS files_touched, max(line_names) AS line_names,
        max(near_names) AS near_names, max(message_names) AS message_names, max(suspect_id) FILTER (WHERE changed_lines > 0) AS newest_writer
    FROM suspect_rows
    GROUP BY fix_id
) AS most
CROSS JOIN suspect_rows ON suspect_rows.fix_id = most.fix_id
CROSS JOIN commit_rows AS fix ON fix.id = most.fix_id
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_id
WHERE suspect_id NOT IN (SELECT revert_id FROM reverts WHERE NOT is_reapplying);
