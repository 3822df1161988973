-- What a repository's remotes call it, as a JSON array. A clone's folder may have any name.

-- +goose Up
ALTER TABLE repos ADD COLUMN remote_names TEXT NOT NULL DEFAULT '[]';
