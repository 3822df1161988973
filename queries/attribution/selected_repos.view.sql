-- version: 4
-- The repositories that pass the run's filter. One row per repository.
SELECT id, name FROM repos WHERE is_selected(repos.id);
