-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Picks the glob that matches the fewest files, since a narrow rule can only leave clutter behind. One row.
-- :globs is a JSON list that starts with the nominated glob. Another may replace it only if that one matches
-- every file of :cluster that the nominated glob does.
WITH wanted AS MATERIALIZED (
    SELECT cluster_files.path
    FROM cluster_files
    JOIN glob_matches ON glob_matches.glob = :globs ->> 0 AND glob_matches.path = cluster_files.path
    WHERE cluster_files.cluster = :cluster
)

SELECT rivals.value AS glob
FROM json_each(:globs) AS rivals
WHERE NOT EXISTS (
    SELECT 1 FROM wanted
    WHERE NOT EXISTS (SELECT 1 FROM glob_matches WHERE glob = rivals.value AND path = wanted.path)
)
    AND (rivals.key = 0 OR EXISTS (SELECT 1 FROM wanted))
ORDER BY (SELECT count(*) FROM glob_matches WHERE glob = rivals.value), literal_length(rivals.value) DESC, rivals.key
LIMIT 1;
