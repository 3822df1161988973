-- version: 1
-- Notes the time up to which the history of repository :repo_id is complete. That is its newest commit, or its last
-- fetch (:fetched_us) if that is later. With no remote, it is when calib read it (:read_us). Updates one row of repos.
UPDATE repos
SET known_us = iif(remote_names = '[]', :read_us, min(:read_us, max(
    coalesce(known_us, 0), :fetched_us, coalesce((SELECT max(committed_us) FROM commit_rows WHERE id >= :first_commit_id AND +repo_id = :repo_id), 0))))
WHERE id = :repo_id;
