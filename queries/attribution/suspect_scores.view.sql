-- version: 1
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `go run ./cmd/fit` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0.04 AS surprises, 0
    -0.376 * any_suspect
    -0.606 * repair_changes_lines
    -0.537 * wrote_a_changed_line
    -0.002 * wrote_every_changed_line
    +0.986 * share_of_changed_lines
    +0.607 * changed_lines_without_names
    +0.370 * is_newest_writer
    +1.299 * part_of_near_lines
    +0.454 * share_around_an_addition
    +0.207 * wrote_beside_an_addition
    +0.571 * wrote_in_function
    -0.472 * part_of_function
    +0.277 * began_function
    +0.061 * wrote_an_earlier_form
    +0.798 * part_of_earlier_forms
    +0.520 * cut_lines_there
    +1.227 * share_of_files_written
    +0.575 * share_of_files_touched
    +0.522 * touched_no_file
    +0.505 * touched_lately
    -0.495 * age
    +0.158 * age_of_changed_lines
    -3.269 * is_groundwork
    +0.385 * share_of_removed_names
    -0.422 * brought_removed_names
    +1.107 * brought_added_names
    +1.165 * share_of_line_names
    +0.910 * brought_message_names
    +0.439 * share_of_message_names
    +2.316 * dropped_restored_names
    +0.873 * cut_restored_lines
    +1.424 * has_like_title
    +0.820 * share_of_title_words
    -0.137 * lines_added
    +0.157 * lines_removed
    -0.604 * moves_code
    -0.249 * says_it_tidies
    -0.408 * is_a_fix
    AS score
FROM suspect_features;
