-- version: 2
-- Groups the files that have no rule into clusters, each of which may get one rule.
--
-- Files with a telling name, such as *_SUMMARY.md, form one cluster across directories. Any other file joins the
-- narrowest group that it shares with another: its shape (its path, with dates and numbers as wildcards), then its
-- family (directory, first word and extension), then its kin (directory and extension). A lone file joins none,
-- unless its name is a known convention.
INSERT INTO cluster_files (cluster, path)
WITH clutter AS MATERIALIZED (
    SELECT * FROM named_files WHERE is_clutter AND path NOT IN (SELECT path FROM governed_files)
),

-- A class may span the whole repository, or else one top directory.
spans AS MATERIALIZED (
    SELECT class, '' AS top_directory, '**/' || class AS glob
    FROM clutter
    GROUP BY class
    HAVING count(DISTINCT top_directory) > 1
    UNION ALL
    SELECT class, top_directory, top_directory || '**/' || class
    FROM clutter
    WHERE top_directory <> ''
    GROUP BY class, top_directory
    HAVING count(DISTINCT directory) > 1
),

-- A span must not reach a namesake that is protected, or that lies among fixtures or templates.
safe_spans AS MATERIALIZED (
    SELECT *
    FROM spans
    WHERE NOT EXISTS (SELECT 1 FROM named_files WHERE NOT is_clutter AND path_matches(spans.glob, named_files.path))
),

by_span AS MATERIALIZED (
    SELECT clutter.path, coalesce(everywhere.glob, below_top.glob) AS cluster
    FROM clutter
    LEFT JOIN safe_spans AS everywhere ON everywhere.class = clutter.class AND everywhere.top_directory = ''
    LEFT JOIN safe_spans AS below_top ON below_top.class = clutter.class AND below_top.top_directory = clutter.top_directory
    WHERE cluster IS NOT NULL
),

by_shape AS (
    SELECT path, family, kin, iif(is_conventional OR count(*) OVER (PARTITION BY shape) > 1, shape, NULL) AS cluster
    FROM file_shapes
    WHERE path NOT IN (SELECT path FROM governed_files) AND path NOT IN (SELECT path FROM by_span)
),

by_family AS (
    SELECT path, kin, iif(count(*) OVER (PARTITION BY family) > 1, family, NULL) AS cluster
    FROM by_shape
    WHERE cluster IS NULL
),

by_kin AS (
    SELECT path, iif(count(*) OVER (PARTITION BY kin) > 1, kin, NULL) AS cluster
    FROM by_family
    WHERE cluster IS NULL
)

SELECT cluster, path FROM by_span
UNION ALL
SELECT cluster, path FROM by_shape WHERE cluster IS NOT NULL
UNION ALL
SELECT cluster, path FROM by_family WHERE cluster IS NOT NULL
UNION ALL
SELECT cluster, path FROM by_kin WHERE cluster IS NOT NULL;
