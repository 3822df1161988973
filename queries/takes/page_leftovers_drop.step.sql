-- version: 1
-- Withholds each judgement's evidence and reasoning if it quotes text that has since been forgotten, deleted with its
-- page or made private. Also drops the words of such text from the search index, and the names of pages that are gone.
WITH quoted AS MATERIALIZED (
    SELECT event_id, regexp_groups('^\[(?P<slug>.+?), [\d-]{10}\] (?P<text>.*)', value) AS passage
    FROM judgement_rows, json_each(regexp_all('.+', evidence))
),

doubtful AS MATERIALIZED (
    SELECT event_id, passage ->> 'text' AS text
    FROM quoted
    WHERE coalesce((SELECT slug FROM slug_aliases WHERE alias = passage ->> 'slug'), passage ->> 'slug')
        NOT IN (SELECT slug FROM page_rows EXCEPT SELECT slug FROM guarded_pages)
        AND passage IS NOT NULL
)

UPDATE judgement_rows SET evidence = 'Withheld, since it quoted text that has been forgotten or made private.'
WHERE event_id IN (
    SELECT event_id FROM doubtful
    WHERE NOT EXISTS (SELECT 1 FROM page_chunks WHERE instr(page_chunks.text, doubtful.text))
        AND NOT EXISTS (SELECT 1 FROM page_rows WHERE instr(results_key, doubtful.text))
);

CREATE TEMP TABLE withheld AS SELECT event_id, claim, reasoning FROM judgement_rows WHERE evidence GLOB 'Withheld,*';
CREATE TEMP TABLE echoes AS SELECT event_id FROM take_resolutions WHERE (claim, resolved_source) IN (SELECT claim, reasoning FROM withheld);

UPDATE judgement_rows SET reasoning = '' WHERE event_id IN (SELECT event_id FROM withheld);
UPDATE event_rows SET raw = json_set(raw, '$.reasoning', '', '$.evidence', (SELECT evidence FROM judgement_rows WHERE event_id = event_rows.id))
WHERE id IN (SELECT event_id FROM withheld);
UPDATE take_resolutions SET resolved_source = NULL WHERE event_id IN echoes;
UPDATE event_rows SET raw = json_remove(raw, '$.resolved_source') WHERE id IN echoes;

DROP TABLE temp.withheld;
DROP TABLE temp.echoes;

WITH in_use AS (SELECT slug FROM page_rows UNION SELECT page_slug FROM take_rows UNION SELECT page_slug FROM take_resolutions)
DELETE FROM slug_aliases WHERE slug NOT IN in_use;

DELETE FROM guarded_pages WHERE slug NOT IN (SELECT slug FROM page_rows UNION SELECT page_slug FROM take_rows);

INSERT INTO page_search (page_search) VALUES ('optimize');
