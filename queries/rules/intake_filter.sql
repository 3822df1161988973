-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- The rejections that bear on a nomination of :glob as :lifetime. One row per rejection.
-- One that is_repeat drops the nomination; the others share a file of the pool with it, and only inform.
WITH compared AS (
    SELECT book_rejections.*, glob = :glob AND coalesce(lifetime, :lifetime) = :lifetime AS is_repeat
    FROM book_rejections
)

SELECT glob, lifetime, rejected_by, why, consider_instead, is_repeat
FROM compared
WHERE is_repeat OR EXISTS (
    SELECT 1
    FROM glob_matches AS nominated
    CROSS JOIN glob_matches AS rejected ON rejected.glob = compared.glob AND rejected.path = nominated.path
    WHERE nominated.glob = :glob AND nominated.path NOT IN (SELECT path FROM governed_files)
)
ORDER BY is_repeat DESC, glob, lifetime;
