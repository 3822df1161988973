-- version: 1
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `go run ./cmd/fit` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0
    -0.323 * any_suspect
    -0.372 * repair_changes_lines
    -0.252 * wrote_a_changed_line
    +0.098 * wrote_every_changed_line
    +0.785 * share_of_changed_lines
    +0.875 * changed_lines_without_names
    +0.250 * is_newest_writer
    +1.208 * part_of_near_lines
    +0.560 * share_around_an_addition
    +0.230 * wrote_beside_an_addition
    +0.639 * wrote_in_function
    -0.466 * part_of_function
    +0.151 * began_function
    +0.207 * wrote_an_earlier_form
    +0.304 * part_of_earlier_forms
    +0.536 * cut_lines_there
    +0.978 * share_of_files_written
    +0.440 * share_of_files_touched
    +0.581 * touched_no_file
    +0.356 * touched_lately
    -0.440 * age
    +0.124 * age_of_changed_lines
    -3.002 * is_groundwork
    +0.476 * share_of_removed_names
    -0.363 * brought_removed_names
    +0.851 * brought_added_names
    +1.073 * share_of_line_names
    +0.851 * brought_message_names
    +0.472 * share_of_message_names
    +2.387 * dropped_restored_names
    +0.831 * cut_restored_lines
    +1.306 * has_like_title
    +0.754 * share_of_title_words
    -0.136 * lines_added
    +0.122 * lines_removed
    -0.659 * moves_code
    -0.389 * is_a_fix
    AS score
FROM suspect_features;
