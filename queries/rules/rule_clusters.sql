-- version: 2
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists the groups of similar files that have no rule, the likeliest clutter first. One row per group.
-- With :only_suspects, it leaves out those in which nothing suggests clutter.
SELECT
    cluster_files.cluster AS shape,
    min(file_shapes.tight_shape) AS tight_shape,
    count(*) AS files
FROM cluster_files
JOIN file_shapes ON file_shapes.path = cluster_files.path
GROUP BY cluster_files.cluster
HAVING min(file_shapes.is_suspect) >= :only_suspects
-- What was turned down before comes last, so that it cannot crowd out the rest for good.
ORDER BY cluster_files.cluster IN (SELECT glob FROM book_rejections),
    min(file_shapes.is_conventional) DESC, min(file_shapes.is_suspect) DESC, count(*) DESC, cluster_files.cluster;
