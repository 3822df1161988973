-- version: 1
-- Drops the paths that no commit or verdict has any more, and a model's words on repairs that are gone, which may quote them.
DELETE FROM paths WHERE id NOT IN (SELECT path_id FROM commit_paths UNION SELECT path_id FROM verdict_paths
    UNION SELECT path_id FROM fix_lines UNION SELECT origin_path_id FROM fix_lines);
DELETE FROM path_kinds WHERE path_id NOT IN (SELECT id FROM paths);

UPDATE culprit_judgement_rows SET why = NULL WHERE fix NOT IN (SELECT hash FROM commit_rows);
UPDATE event_rows SET raw = json_remove(raw, '$.why') WHERE id IN (SELECT event_id FROM culprit_judgement_rows WHERE why IS NULL);
