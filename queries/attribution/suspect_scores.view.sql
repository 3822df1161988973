-- version: 1
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `go run ./cmd/fit` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, 0
    -0.415 * any_suspect
    -0.318 * repair_changes_lines
    +0.466 * wrote_a_changed_line
    +0.982 * share_of_changed_lines
    +0.298 * is_newest_writer
    +0.714 * share_of_near_lines
    +0.572 * share_around_an_addition
    +0.246 * wrote_beside_an_addition
    -0.060 * share_of_function
    +0.481 * wrote_in_function
    +0.160 * began_function
    +0.137 * wrote_an_earlier_form
    +0.287 * share_of_earlier_forms
    +0.487 * cut_lines_there
    +1.053 * share_of_files_written
    +0.081 * share_of_files_touched
    +0.289 * touched_lately
    -0.337 * age
    -0.098 * brought_removed_names
    +0.854 * brought_added_names
    +1.237 * share_of_line_names
    -0.113 * share_of_near_names
    +1.217 * share_of_message_names
    -0.077 * first_with_names
    +2.682 * dropped_restored_names
    +0.858 * cut_restored_lines
    +2.251 * has_like_title
    -0.125 * lines_added
    +0.113 * lines_removed
    -0.721 * moves_code
    -0.480 * is_a_fix
    AS score
FROM suspect_features;
