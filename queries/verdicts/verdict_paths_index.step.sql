-- version: 1
-- Lets walkback reach one project's verdicts on a path that many projects have, such as README.md.
-- The index slows every ingest, so it is made only once there are more than a few projects.
CREATE INDEX IF NOT EXISTS verdict_paths_by_project ON verdict_paths (project_id, path_id, made_us, verdict_id);
