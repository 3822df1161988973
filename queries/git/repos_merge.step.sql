-- version: 2
-- Repositories :kept_id and :source_id are one. This hands over all that is remembered of the second, which is then forgotten.
INSERT OR IGNORE INTO repo_names SELECT :kept_id, name FROM repo_names WHERE repo_id = :source_id;
UPDATE repo_clones SET repo_id = :kept_id WHERE repo_id = :source_id;
UPDATE repos SET revision = revision + 1 WHERE id = :kept_id;

-- The options of both count. Where they differ, and in the choice of mainline, the clone that calib met first has its way.
UPDATE source_rows SET options = json_patch(
    (SELECT json_remove(options, '$.ref') FROM source_rows WHERE id = max(:source_id, :kept_id)),
    (SELECT options FROM source_rows WHERE id = min(:source_id, :kept_id)))
WHERE id = :kept_id;

INSERT OR IGNORE INTO lost_commits
SELECT hash, :kept_id, fix_key FROM lost_commits WHERE repo_id = :source_id
UNION ALL
SELECT hash, :kept_id, fix_key(author_name, author_email, authored_us, subject, 1)
FROM commit_rows AS own
WHERE repo_id = :source_id AND NOT EXISTS (SELECT 1 FROM commit_rows WHERE hash = own.hash AND repo_id = :kept_id);

-- The pull requests that were fetched for it.
UPDATE OR IGNORE files SET source_id = :kept_id WHERE source_id = :source_id AND is_log;
UPDATE reads SET file_id = kept.id
FROM files AS own JOIN files AS kept USING (format, path)
WHERE own.id = reads.file_id AND own.source_id = :source_id AND own.is_log AND kept.source_id = :kept_id;

-- The clone that calib met first names the repository, unless it could not be read.
UPDATE repos SET (name, web_url, cloned_from, remote_names) = (SELECT name, web_url, cloned_from, remote_names FROM repos WHERE id = :source_id)
WHERE id = :kept_id AND :source_id < :kept_id AND (SELECT failure FROM source_rows WHERE id = :source_id) IS NULL;
UPDATE OR REPLACE source_rows SET path = (SELECT path FROM source_rows WHERE id = :source_id)
WHERE id = :kept_id AND :source_id < :kept_id AND (SELECT failure FROM source_rows WHERE id = :source_id) IS NULL;
