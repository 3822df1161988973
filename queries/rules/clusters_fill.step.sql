-- version: 1
-- Puts each file of the pool into the narrowest group that it shares with another: its shape, then
-- its family (directory, first word and extension), then its kin (directory and extension).
-- A lone path joins none, unless its name is a convention and so a class by itself.
INSERT INTO cluster_files (cluster, path)
WITH by_shape AS (
    SELECT path, family, kin, iif(is_conventional OR count(*) OVER (PARTITION BY shape) > 1, shape, NULL) AS cluster
    FROM file_shapes
    WHERE path NOT IN (SELECT path FROM governed_files)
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

SELECT cluster, path FROM by_shape WHERE cluster IS NOT NULL
UNION ALL
SELECT cluster, path FROM by_family WHERE cluster IS NOT NULL
UNION ALL
SELECT cluster, path FROM by_kin WHERE cluster IS NOT NULL;
