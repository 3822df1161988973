-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists up to :most groups of similar files that have no rule, the likeliest clutter first. One row per group.
SELECT
    cluster_files.cluster AS shape,
    min(file_shapes.tight_shape) AS tight_shape,
    count(*) AS files,
    min(file_shapes.is_suspect) AS is_suspect
FROM cluster_files
JOIN file_shapes ON file_shapes.path = cluster_files.path
GROUP BY cluster_files.cluster
-- What was turned down before comes last, so that it cannot crowd out the rest for good.
ORDER BY cluster_files.cluster IN (SELECT glob FROM book_rejections),
    min(file_shapes.is_conventional) DESC, min(file_shapes.is_suspect) DESC, count(*) DESC, cluster_files.cluster
LIMIT :most;
