-- version: 1
-- needs: a work tree and its rulebooks, which only the `calib rules` commands load
-- Lists the earlier rejections that bear on a nominated rule, given as :glob and :lifetime. One row per rejection.
-- If the same rule was rejected before, is_repeat is true and the nomination is dropped. The other rows are
-- rejections that match some of the same files. The judge is shown those, and may decide otherwise.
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
