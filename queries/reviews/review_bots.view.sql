-- version: 1
-- What review bots write. One row per way in which a bot states its level; to add a bot, add a row.
-- The phrase is a regular expression whose one group holds the level. A space in it stands for any
-- white space, because squashed messages are wrapped. People quote these phrases, so in a description
-- or a commit message a phrase counts only between the opening and closing markers. Markers are
-- empty for a phrase that is itself a marker, and null for a bot that writes only under its login.
WITH known (reviewer, login, clue, opening, closing, phrase, levels, spellings) AS (
    -- The clue is plain text without which a description or message need not be searched.
    -- Levels run from the safest. Spellings are what the group holds for each, if not its name.
    VALUES
    ('cursor-bugbot', 'cursor', 'CURSOR_SUMMARY', '<!-- CURSOR_SUMMARY -->', '<!-- /CURSOR_SUMMARY -->',
        '\*\*(Low|Medium|High) Risk\*\*',
        '["low", "medium", "high"]', NULL),
    ('greptile', 'greptile-apps', 'greptile_comment', '<!-- greptile_comment -->', '<!-- /greptile_comment -->',
        '(?i)Confidence Score:[\s*]*([0-5]/5)\b',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]', NULL),
    ('greptile', 'greptile-apps', 'greptile_confidence_score', '', '',
        '<!-- greptile_confidence_score: ?([0-5]) -->',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]', '["5", "4", "3", "2", "1", "0"]'),
    ('copilot', 'copilot-pull-request-reviewer', NULL, NULL, NULL,
        '(?im)(?:\A|^#|^\*\*|<h\d>)(?::\w+:|[^\pL\pN])*(Approval recommended|Needs a closer look|Changes recommended)',
        '["approval recommended", "needs a closer look", "changes recommended"]', NULL),
    ('codex', 'chatgpt-codex-connector', 'codex-review-state', '<!-- codex-review-state:v1 ', '-->',
        '"has_any_findings" ?: ?(false|true)',
        '["no findings", "findings"]', '["false", "true"]'),
    ('coderabbit', 'coderabbitai', 'coderabbit.ai',
        '<!-- This is an auto-generated comment:[^>]*coderabbit\.ai -->', '<!-- end of auto-generated comment:[^>]*coderabbit\.ai -->',
        '\*\*Merge Risk:\*\*(?::\w+:|[^\pL\pN])*(Minimal|Low|Moderate|High)(?:\b|_)',
        '["minimal", "low", "moderate", "high"]', NULL),
    ('cubic', 'cubic-dev-ai', 'cubic:review-summary', '', '',
        '<!-- cubic:review-summary:confidence-score:([0-5]/5) -->',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]', NULL)
),

-- A team's own pattern, from `ingest --review-pattern`, replaces a known bot of the same name.
own AS (
    SELECT reviewer, login, phrase, levels
    FROM review_pattern_rows
    WHERE event_id IN (SELECT max(event_id) FROM review_pattern_rows GROUP BY reviewer) AND phrase <> ''
)

SELECT reviewer, login, clue, opening, closing, phrase, levels, coalesce(spellings, levels) AS spellings, 0 AS is_own
FROM known
WHERE reviewer NOT IN (SELECT reviewer FROM own)
UNION ALL
SELECT reviewer, login, '', '', '', '(?im)' || phrase, levels, levels, 1
FROM own;
