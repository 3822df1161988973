-- version: 1
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `go run ./cmd/fit` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0
    -0.259 * any_suspect
    -0.571 * repair_changes_lines
    -0.413 * wrote_a_changed_line
    -0.078 * wrote_every_changed_line
    +0.926 * share_of_changed_lines
    +0.829 * changed_lines_without_names
    +0.375 * is_newest_writer
    +1.200 * part_of_near_lines
    +0.485 * share_around_an_addition
    +0.258 * wrote_beside_an_addition
    +0.624 * wrote_in_function
    -0.475 * part_of_function
    +0.160 * began_function
    +0.079 * wrote_an_earlier_form
    +0.468 * part_of_earlier_forms
    +0.484 * cut_lines_there
    +1.006 * share_of_files_written
    +0.456 * share_of_files_touched
    +0.501 * touched_no_file
    +0.416 * touched_lately
    -0.449 * age
    +0.143 * age_of_changed_lines
    -3.031 * is_groundwork
    +0.376 * share_of_removed_names
    -0.382 * brought_removed_names
    +0.836 * brought_added_names
    +1.184 * share_of_line_names
    +0.852 * brought_message_names
    +0.384 * share_of_message_names
    +2.242 * dropped_restored_names
    +0.911 * cut_restored_lines
    +1.180 * has_like_title
    +0.829 * share_of_title_words
    -0.114 * lines_added
    +0.108 * lines_removed
    -0.653 * moves_code
    -0.396 * is_a_fix
    AS score
FROM suspect_features;
