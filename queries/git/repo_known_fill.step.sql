-- version: 2
-- Notes the time up to which the history of repository :repo_id is complete. That is its newest commit, or its last
-- fetch (:fetched_us) if that is later. With no remote, it is when calib read it (:read_us). Updates one row of repos.
-- git forgets a fetch that brought nothing once the next one starts, so calib remembers the latest that it has seen.
UPDATE repos SET fetched_us = max(fetched_us, min(:read_us, :fetched_us)) WHERE id = :repo_id;

UPDATE repos
SET known_us = iif(remote_names = '[]', :read_us,
    min(:read_us, max(fetched_us, coalesce((SELECT max(committed_us) FROM commit_rows WHERE repo_id = :repo_id), 0))))
WHERE id = :repo_id;
