-- Private pages, rotated copies, and what ties a resolution to its take. It also clears the secrets that were stored.

-- +goose Up
-- The pages of which some text, or all, is withheld. A private page's row outlasts it, as the takes added to it do.
CREATE TABLE guarded_pages (
    slug       TEXT NOT NULL,
    source_id  INTEGER NOT NULL,
    is_private INTEGER NOT NULL CHECK (is_private IN (0, 1)),
    PRIMARY KEY (slug, source_id)
) WITHOUT ROWID;

-- Until the next ingest, a private page can be told only by its having no text.
INSERT INTO guarded_pages SELECT slug, source_id, 1 FROM page_rows WHERE id NOT IN (SELECT page_id FROM page_chunks);

ALTER TABLE page_rows ADD COLUMN holder TEXT;      -- its author, as a take's holder
ALTER TABLE page_rows ADD COLUMN results_key TEXT; -- what it says of how it marks results
ALTER TABLE page_readings ADD COLUMN is_failed INTEGER NOT NULL DEFAULT 0;

-- These are as the query take_anchor gave them at the time, and null in older rows.
ALTER TABLE take_resolutions ADD COLUMN likeness TEXT;
ALTER TABLE take_resolutions ADD COLUMN is_alone INTEGER;
ALTER TABLE judgement_rows ADD COLUMN likeness TEXT;
ALTER TABLE judgement_rows ADD COLUMN is_alone INTEGER;

-- The name that a session's log gives it. Two runs that were saved under one name differ in `session`.
ALTER TABLE stella_rows ADD COLUMN name TEXT NOT NULL DEFAULT '';
CREATE INDEX stella_rows_marks ON stella_rows (name) WHERE type = 'session' AND execution IS NULL;

-- The rotated copies that stood beside a log when it was last read.
CREATE TABLE rotated_copies (
    file_id INTEGER NOT NULL,
    path    TEXT NOT NULL,
    stamp   TEXT NOT NULL, -- changes whenever the file does
    content TEXT NOT NULL, -- identifies its text, compressed or not
    PRIMARY KEY (file_id, path)
) WITHOUT ROWID;

-- A model that was shown a secret may have quoted it, so its words on those repairs go too. Its choice stays.
CREATE TEMP TABLE secret_paths AS SELECT id FROM paths WHERE holds_secrets(path);
CREATE TEMP TABLE exposed_judgements AS
SELECT event_id
FROM culprit_judgement_rows AS judged
JOIN commit_rows AS fix ON fix.hash = judged.fix
WHERE why IS NOT mask_secrets('', why)
    OR EXISTS (SELECT 1 FROM fix_lines JOIN paths ON paths.id = path_id WHERE fix_id = fix.id AND text <> mask_secrets(path, text))
    OR EXISTS (
        SELECT 1 FROM commit_paths
        WHERE commit_id IN (SELECT fix.id UNION SELECT suspect_id FROM suspect_ranks WHERE fix_id = fix.id) AND path_id IN secret_paths
    );
UPDATE event_rows SET raw = json_remove(raw, '$.why') WHERE id IN exposed_judgements;
UPDATE event_rows SET raw = json_set(raw, '$.answer', '') WHERE id IN (SELECT event_id FROM model_answers WHERE event_id + 1 IN exposed_judgements);
DROP TABLE exposed_judgements;
DROP TABLE secret_paths;

-- A model is named by its command line, which may hold a key. The rebuild that follows an upgrade fills the tables again.
UPDATE event_rows SET raw = mask_secrets('', raw)
WHERE read_id IN (SELECT reads.id FROM reads JOIN files ON files.id = file_id WHERE source_id = 0)
    AND EXISTS (SELECT 1 FROM model_answers WHERE model <> mask_secrets('', model))
    AND json_valid(mask_secrets('', raw));

UPDATE fix_lines SET text = mask_secrets(path, text) FROM paths WHERE paths.id = path_id AND text <> mask_secrets(path, text);
UPDATE commit_rows SET subject = mask_secrets('', subject), message = mask_secrets('', message) WHERE message <> mask_secrets('', message);

-- The next ingest names the remotes again.
UPDATE repos SET remote_names = '[""]' WHERE remote_names GLOB '*[?#;@=&]*';
UPDATE repos SET web_url = NULL, web_urls = '' WHERE web_url <> mask_secrets('', web_url) OR web_urls <> mask_secrets('', web_urls);

INSERT INTO meta SELECT 'remnants', 1 WHERE EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'source_rows' AND seq > 0);
