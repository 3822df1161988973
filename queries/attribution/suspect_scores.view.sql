-- version: 2
-- The logarithm of the odds that a suspect is the culprit, against none of them being so. One row per repair and suspect.
-- `go run ./cmd/fit` fits the weights and writes this file.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0.04 AS surprises, 0
    -0.671 * any_suspect
    -0.579 * repair_changes_lines
    -0.768 * wrote_a_changed_line
    -0.014 * wrote_every_changed_line
    +1.015 * share_of_changed_lines
    +0.998 * changed_lines_without_names
    +0.412 * is_newest_writer
    +1.373 * part_of_near_lines
    +0.378 * share_around_an_addition
    +0.228 * wrote_beside_an_addition
    +0.669 * wrote_in_function
    -0.487 * part_of_function
    +0.340 * began_function
    +0.127 * wrote_an_earlier_form
    +0.302 * part_of_earlier_forms
    +0.428 * cut_lines_there
    +1.166 * share_of_files_written
    +0.849 * share_of_files_touched
    +0.799 * touched_no_file
    +0.523 * touched_lately
    -0.511 * age
    +0.172 * age_of_changed_lines
    -4.252 * is_groundwork
    +0.336 * share_of_removed_names
    -0.382 * brought_removed_names
    +1.131 * brought_added_names
    +1.172 * share_of_line_names
    +1.020 * brought_message_names
    +0.375 * share_of_message_names
    +3.236 * dropped_restored_names
    +0.863 * cut_restored_lines
    +1.637 * has_like_title
    +0.753 * share_of_title_words
    -0.130 * lines_added
    +0.170 * lines_removed
    -0.643 * moves_code
    -0.214 * says_it_tidies
    -0.352 * is_a_fix
    AS score
FROM suspect_features;
