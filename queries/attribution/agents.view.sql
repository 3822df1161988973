-- version: 1
-- How coding agents sign their work. Names mislead, so most go by address. One row per signature: the GLOB pattern is
-- tried on the lower-case e-mail address of an author, co-author or assistant, on an author's name, or on a trailer's value.
-- `calib ingest --agent` adds a team's own. Review bots that co-sign a suggestion are not agents.
WITH shipped (agent, field, pattern) AS (VALUES
    ('Claude', 'email', 'noreply@anthropic.com'),
    ('Claude', 'email', '209825114+claude[[]bot]@*'),
    ('Cursor', 'email', 'cursoragent@cursor.com'),
    ('Cursor', 'made-with', 'cursor'),
    ('Copilot', 'email', '198982749+copilot@*'),
    ('Copilot', 'email', '223556219+copilot@*'),
    ('Copilot', 'email', 'copilot@github.com'),
    ('Codex', 'email', 'codex@openai.com'),
    ('Codex', 'email', 'noreply@openai.com'),
    ('Devin', 'email', '158243242+devin-ai-integration[[]bot]@*'),
    ('Jules', 'email', '161369871+google-labs-jules[[]bot]@*'),
    ('Aider', 'email', 'aider@aider.chat'),
    ('Aider', 'email', 'noreply@aider.dev'),
    ('Aider', 'name', '* (aider)'),
    ('OpenHands', 'email', 'openhands@all-hands.dev'),
    ('Amp', 'email', 'amp@ampcode.com'),
    ('Amp', 'amp-thread-id', '*')
)
SELECT agent, field, pattern, NULL AS repo_id FROM shipped
UNION ALL
SELECT agent, 'email', pattern, repo_id FROM repo_agents;
