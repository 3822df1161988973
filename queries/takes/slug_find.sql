-- version: 1
-- The slug of the page that :name means, which may be its slug or its path. One row.
SELECT coalesce((SELECT slug FROM slug_aliases WHERE alias = :name), :name) AS slug;
