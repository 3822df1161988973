-- version: 2
-- What review bots write. One row per way in which a bot states its level; to add a bot, add a row.
-- The phrase is a regular expression. Its one group holds a level's name, or it has a group for each level, in order.
-- A space in it stands for any white space, because squashed messages are wrapped. People quote these phrases, so in a
-- description or a commit message a phrase counts only between the opening and closing markers. Markers are empty for a
-- phrase that is itself a marker, and null for a bot that writes only under its login.
-- `scope` is 0 for every repository, or the id of the one whose team's file has the pattern.
WITH known (reviewer, login, clue, opening, closing, phrase, levels) AS (
    -- The clue is plain text without which a description or message need not be searched. Levels run from the safest.
    -- A bot that states a risk and also counts its findings is two reviewers, so that each has one scale.
    VALUES
    ('cursor-bugbot', 'cursor', 'CURSOR_SUMMARY', '<!-- CURSOR_SUMMARY -->', '<!-- /CURSOR_SUMMARY -->',
        '\*\*(Low|Medium|High) Risk\*\*',
        '["low", "medium", "high"]'),
    ('cursor-bugbot-findings', 'cursor', NULL, NULL, NULL,
        'Bugbot (?:has )?reviewed your changes[\w ]* found (?:(no|0)|([1-9]\d*)) (?:\w+ )*?(?:issue|bug)',
        '["no findings", "findings"]'),
    ('greptile', 'greptile-apps', 'greptile_comment', '<!-- greptile_comment -->', '<!-- /greptile_comment -->',
        '(?i)Confidence Score:[\s*]*([0-5]/5)\b',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]'),
    ('greptile', 'greptile-apps', 'greptile_confidence_score', '', '',
        '<!-- greptile_confidence_score: ?(?:(5)|(4)|(3)|(2)|(1)|(0)) -->',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]'),
    ('copilot', 'copilot-pull-request-reviewer', NULL, NULL, NULL,
        '(?im)(?:\A|^#|^\*\*|<h\d>)(?::\w+:|[^\pL\pN])*(?:(Approval recommended)|(Needs a closer look)|(Changes recommended|Not ready to approve))',
        '["approval recommended", "needs a closer look", "changes recommended"]'),
    ('copilot-findings', 'copilot-pull-request-reviewer', NULL, NULL, NULL,
        '(?:in this pull request and generated |\*\*Comments generated:\*\* |\*\*Findings:\*\* )(?:(no|None|0)|([1-9]\d*))\b',
        '["no findings", "findings"]'),
    ('copilot-findings', 'copilot-pull-request-reviewer', NULL, NULL, NULL,
        '(?:\*\*|<strong>)(?:(No|0)|([1-9]\d*)) open (?:issue|finding)',
        '["no findings", "findings"]'),
    ('codex', 'chatgpt-codex-connector', 'codex-review-state', '<!-- codex-review-state:v1 ', '-->',
        '"has_any_findings" ?: ?(?:(false)(?:[^{}]*"completed"|\s*\})|(true))',
        '["no findings", "findings"]'),
    ('codex', 'chatgpt-codex-connector', NULL, NULL, NULL,
        'Codex Review(?:(:\W*Didn.t find any major issues)|(\s+Here are some automated review suggestions|(?s:.*)\bP[0-3] Badge))',
        '["no findings", "findings"]'),
    ('coderabbit', 'coderabbitai', 'coderabbit.ai',
        '<!-- This is an auto-generated comment:[^>]*coderabbit\.ai -->', '<!-- end of auto-generated comment:[^>]*coderabbit\.ai -->',
        '\*\*Merge Risk:\*\*(?::\w+:|[^\pL\pN])*(Minimal|Low|Moderate|High)(?:\b|_)',
        '["minimal", "low", "moderate", "high"]'),
    ('coderabbit-findings', 'coderabbitai', NULL, NULL, NULL,
        '(No actionable comments were generated|Actionable comments posted: 0\b)|Actionable comments posted: ([1-9])',
        '["no findings", "findings"]'),
    ('coderabbit-findings', 'coderabbitai', NULL, NULL, NULL,
        'Outside diff range comments \((?:(0)|([1-9]\d*))\)',
        '["no findings", "findings"]'),
    ('cubic', 'cubic-dev-ai', 'cubic:review-summary', '', '',
        '<!-- cubic:review-summary:confidence-score:([0-5]/5) -->',
        '["5/5", "4/5", "3/5", "2/5", "1/5", "0/5"]'),
    ('cubic-findings', 'cubic-dev-ai', NULL, NULL, NULL,
        '(?m)^\W*(?:((?:No|0) issues found|All reported issues were addressed)|([1-9]\d* (?:issues? found|existing issues? remain)))',
        '["no findings", "findings"]'),
    ('devin', 'devin-ai-integration', NULL, NULL, NULL,
        'Devin Review(?:(: No Issues Found)|\W+found ([1-9]\d*) (?:new )?potential issue)',
        '["no findings", "findings"]'),
    ('macroscope', 'macroscopeapp', NULL, NULL, NULL,
        '(?i)\bVerdict:?\**:?(?::\w+:|[^\pL\pN])*(?:(Approved|Would approve)|(Needs human (?:review|approval))|(Not approved))',
        '["approved", "needs human review", "not approved"]'),
    -- These state no level. They are listed so that their reviews are counted as left out.
    ('ellipsis', 'ellipsis-dev', NULL, NULL, NULL, NULL, NULL),
    ('gemini-code-assist', 'gemini-code-assist', NULL, NULL, NULL, NULL, NULL),
    ('qodo', 'qodo-code-review', NULL, NULL, NULL, NULL, NULL),
    ('qodo', 'qodo-merge-pro', NULL, NULL, NULL, NULL, NULL),
    ('sourcery', 'sourcery-ai', NULL, NULL, NULL, NULL, NULL)
),

-- How a bot names the commit that it reviewed. The group holds the hash, or its start.
commit_phrases (login, commit_phrase) AS (VALUES
    ('greptile-apps', 'Last\s+reviewed\s+commit:\s+(?:\[(?s:.*?)\]\(\S*/commit/|\W)?([0-9a-f]{7,40})\b'),
    ('coderabbitai', '(?:\*\*Merge Risk:\*\*.*·\s+up\s+to\s+`|"coveredCommitId":"|base of the PR and between [0-9a-f]+ and )([0-9a-f]{5,40})\b'),
    ('chatgpt-codex-connector', '(?:Reviewed commit:\W*|"commit_sha" ?: ?")([0-9a-f]{7,40})\b'),
    ('cursor', 'Bugbot\S*[\s>]+for[\s>]+commit[\s>]+([0-9a-f]{7,40})\b'),
    ('macroscopeapp', '\*\*Verdict:\*\*.* at `([0-9a-f]{7,40})`')
),

-- A team's own pattern replaces a known bot of the same name.
own AS (
    SELECT reviewer, login, phrase, levels, 0 AS scope
    FROM review_pattern_rows
    WHERE event_id IN (SELECT max(event_id) FROM review_pattern_rows GROUP BY reviewer) AND phrase <> ''
    UNION ALL
    SELECT reviewer, login, phrase, levels, repo_id FROM team_review_bots
)

SELECT reviewer, login, clue, opening, closing, phrase, levels, commit_phrase, 0 AS is_own, 0 AS scope
FROM known LEFT JOIN commit_phrases USING (login)
WHERE reviewer NOT IN (SELECT reviewer FROM own WHERE scope = 0)
UNION ALL
SELECT reviewer, login, '', '', '', '(?im)' || phrase, levels, NULL, 1, scope
FROM own;
