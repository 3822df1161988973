-- version: 3
-- Notes the time up to which the history of repository :repo_id is complete. That is its newest commit, or its last
-- fetch (:fetched_us) if that is later. With no remote, it is when calib read it (:read_us). Updates one row of repos.
-- git forgets a fetch that brought nothing once the next one starts, so calib remembers the latest that it has seen.
UPDATE repos SET fetched_us = max(fetched_us, min(:read_us, :fetched_us)) WHERE id = :repo_id;

UPDATE repos
SET known_us = iif(remote_names = '[]', :read_us,
    min(:read_us, max(fetched_us, coalesce((SELECT max(committed_us) FROM commit_rows WHERE repo_id = :repo_id), 0))))
WHERE id = :repo_id;

-- A copy, or a clone of a mirror, looks as fresh as the day when it was made. A busy history that has fallen silent is likelier stale than finished.
WITH newest AS MATERIALIZED (SELECT max(committed_us) AS newest_us FROM commit_rows WHERE repo_id = :repo_id),

pauses AS (
    SELECT committed_us, committed_us - (
        SELECT max(committed_us) FROM commit_rows AS earlier WHERE repo_id = :repo_id AND earlier.committed_us < recent.committed_us
    ) AS pause_us
    FROM settings CROSS JOIN newest CROSS JOIN repos CROSS JOIN commit_rows AS recent ON repo_id = repos.id AND committed_us > newest_us - days_us(365)
    WHERE repos.id = :repo_id AND known_us > newest_us + days_us(least_silent_days)
),

silences AS MATERIALIZED (
    SELECT max(committed_us) AS newest_us, max(pause_us) AS longest_us, count(DISTINCT committed_us / days_us(1)) AS days FROM pauses
)

UPDATE repos
SET (is_silent, known_us) = (
    SELECT has_stopped, iif(has_stopped, newest_us, known_us)
    FROM (SELECT newest_us, days >= busy_days AND known_us - newest_us > silence_factor * longest_us AS has_stopped FROM silences, settings)
)
WHERE id = :repo_id;
