-- version: 1
-- The forms of a mark that names a tool, beside the names in `agents`. One row. Each column is a regular expression.
SELECT
    -- A footer opens a line, with a capital. Its group is the rest, and the next line if a squash wrapped the model onto that.
    '(?m)^((?:[^\pL\pN\n]*(?:Generated|Made|Partly generated|This (?:PR|pull request|commit) was generated)) (?:with|by)\s+(?:.*Model:\s+\S+|.*))' AS footer,
    '^\W*\[ \]' AS unticked,
    '^.*?(?:enerated|Made) (?:with|by)\s+(?:the assistance of )?|\]\([^)]*\)|[\[\]`\\*]| on behalf of .*|[_.\s]+$' AS footer_trimmings,

    -- The ways to name a tool with its model. The first that fits is used.
    json_array(
        '^(?P<tool>[^•·]+?)\s*[•·](?:\s*Model:\s*(?P<model>\w[\w:/.-]*\w))?',
        '^(?P<model>.+) via (?P<tool>.+)$',
        '^(?P<tool>.+?) \((?P<model>[^)]*\d[^)]*)\)',
        '^(?P<tool>[^:]+): ?(?P<model>\w\S*[\d-]\S*|\w[^(\[]*)',
        '(?i)^(?P<tool>(?P<model>(?:claude|gpt|gemini|qwen|glm|kimi|grok|deepseek)[^(]*\d[^(]*))') AS forms,
    ' ?\(\w+ context\)' AS context_size,
    '(?:[ _-](?:code|cli|agent|ai|web|cloud|app|ide|coding agent|v?\d[\w.]*))*(?: ?\(.*)?' AS name_endings,

    -- Projects also thank people with Assisted-by, and credit scripts with Generated-by. So a tool that is not known must show what it is.
    '\bAI\b|(?i:\b(?:llms?|model|assistant|(?:chat)?gpt|openai|anthropic|deepseek|mistral|grok|ollama)\b|\b(?:gpt|glm|qwen|llama|kimi[ -]k)[ -]?\d|\bagent$)'
        || '|^[\w .-]+:[a-zA-Z]{2}\S*\d' AS unknown_agent;
