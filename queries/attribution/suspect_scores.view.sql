-- version: 2
-- The logarithm of the odds that a suspect is the culprit, against none of them being so. One row per repair and suspect.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0.04 AS surprises, 0
    -0.685 * any_suspect
    -0.574 * repair_changes_lines
    -0.769 * wrote_a_changed_line
    -0.030 * wrote_every_changed_line
    +1.070 * share_of_changed_lines
    +0.986 * changed_lines_without_names
    +0.384 * is_newest_writer
    +1.383 * part_of_near_lines
    +0.380 * share_around_an_addition
    +0.226 * wrote_beside_an_addition
    +0.666 * wrote_in_function
    -0.501 * part_of_function
    +0.359 * began_function
    +0.077 * wrote_an_earlier_form
    +0.320 * part_of_earlier_forms
    +0.422 * cut_lines_there
    +1.161 * share_of_files_written
    +0.850 * share_of_files_touched
    +0.782 * touched_no_file
    +0.522 * touched_lately
    -0.509 * age
    +0.170 * age_of_changed_lines
    -4.241 * is_groundwork
    +0.332 * share_of_removed_names
    -0.387 * brought_removed_names
    +1.133 * brought_added_names
    +1.175 * share_of_line_names
    +1.028 * brought_message_names
    +0.369 * share_of_message_names
    +3.254 * dropped_restored_names
    +0.847 * cut_restored_lines
    +1.671 * has_like_title
    +0.744 * share_of_title_words
    -0.128 * lines_added
    +0.170 * lines_removed
    -0.638 * moves_code
    -0.222 * says_it_tidies
    -0.359 * is_a_fix
    AS score
FROM suspect_features;
