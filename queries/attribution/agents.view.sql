-- version: 2
-- How coding agents sign their work. One row per agent; to add one, add a row. Each column is a regular expression that must
-- match a whole text in lower case. `accounts` are logins on GitHub, under any number, and `addresses` any other e-mail
-- addresses. `names` are what a footer, a trailer or a note calls it. A name is never tried on an author or a co-author, since
-- people are called Devin too. Review bots that co-sign a suggestion are not agents.
WITH shipped (agent, accounts, addresses, names) AS (VALUES
    ('Aider', NULL, 'aider@aider\.chat|noreply@aider\.dev', 'aider'),
    ('Amp', NULL, 'amp@ampcode\.com', 'amp'),
    ('cagent', NULL, NULL, 'cagent|docker[ -]agent'),
    ('Claude', 'claude(?:\[bot\])?', '(?:noreply|claude)@anthropic\.com', '(?:anthropic )?claude(?:[ -](?:opus|sonnet|haiku|fable|\d).*)?'),
    ('Cline', 'cline-agent|cline-cloud\[bot\]', NULL, 'cline'),
    ('Codex', 'codex|chatgpt-codex-connector\[bot\]', '(?:codex|noreply)@openai\.com', '(?:openai )?codex|gpt-[\d.]+-codex.*'),
    ('Continue', NULL, 'noreply@continue\.dev', 'continue'),
    -- Copilot's reviewer has the same login under another number.
    ('Copilot', 'copilot-swe-agent(?:\[bot\])?', '(?:198982749|223556219)\+copilot@.*|copilot@github\.com', '(?:github[ -])?copilot'),
    ('Crush', NULL, 'crush@charm\.land|noreply@crush\.charm\.land', 'crush'),
    ('Cursor', 'cursoragent|cursor\[bot\]', 'cursoragent@cursor\.com', 'cursor'),
    ('Devin', 'devin-ai-integration(?:\[bot\])?', NULL, 'devin'),
    ('Droid', 'factory-droid\[bot\]', NULL, '(?:factory (?:ai )?)?droid'),
    ('Gemini', 'gemini-cli\[bot\]', NULL, '(?:google )?gemini(?:[ -]\d.*)?'),
    ('Jules', 'google-labs-jules\[bot\]', NULL, '(?:google )?jules'),
    ('Junie', 'jetbrains-junie\[bot\]', 'junie@jetbrains\.com', 'junie'),
    ('Kiro', 'kiro-agent(?:\[bot\])?', NULL, 'kiro'),
    ('Lovable', '(?:gpt-engineer-app|lovable-dev)\[bot\]', 'noreply@lovable\.dev', 'lovable'),
    ('mux', NULL, 'noreply@coder\.com', 'c?mux|xum'),
    ('opencode', 'opencode-agent\[bot\]', 'noreply@opencode\.ai', 'opencode'),
    ('OpenHands', 'openhands-agent', 'openhands@all-hands\.dev', 'openhands'),
    ('PostHog Code', NULL, NULL, 'posthog code'),
    ('Qwen', NULL, 'qwen-coder@alibabacloud\.com', 'qwen(?:[ -]coder)?'),
    ('Roo', 'roomote(?:-v0)?\[bot\]', 'roomote@roocode\.com', 'roo(?:mote)?'),
    ('Windsurf', NULL, NULL, 'windsurf')
)
SELECT agent, accounts, addresses, names FROM shipped;
