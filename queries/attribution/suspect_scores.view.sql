-- version: 1
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `go run ./cmd/fit` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0.04 AS surprises, 0
    -0.415 * any_suspect
    -0.575 * repair_changes_lines
    -0.507 * wrote_a_changed_line
    -0.057 * wrote_every_changed_line
    +0.973 * share_of_changed_lines
    +0.652 * changed_lines_without_names
    +0.417 * is_newest_writer
    +1.210 * part_of_near_lines
    +0.463 * share_around_an_addition
    +0.274 * wrote_beside_an_addition
    +0.641 * wrote_in_function
    -0.407 * part_of_function
    +0.237 * began_function
    +0.066 * wrote_an_earlier_form
    +0.417 * part_of_earlier_forms
    +0.537 * cut_lines_there
    +1.080 * share_of_files_written
    +0.534 * share_of_files_touched
    +0.409 * touched_no_file
    +0.492 * touched_lately
    -0.474 * age
    +0.156 * age_of_changed_lines
    -3.187 * is_groundwork
    +0.425 * share_of_removed_names
    -0.474 * brought_removed_names
    +1.081 * brought_added_names
    +1.260 * share_of_line_names
    +0.938 * brought_message_names
    +0.433 * share_of_message_names
    +2.443 * dropped_restored_names
    +0.935 * cut_restored_lines
    +1.373 * has_like_title
    +0.854 * share_of_title_words
    -0.126 * lines_added
    +0.143 * lines_removed
    -0.713 * moves_code
    -0.265 * says_it_tidies
    -0.432 * is_a_fix
    AS score
FROM suspect_features;
