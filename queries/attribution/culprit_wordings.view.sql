-- version: 2
-- How a message names the commit that it undoes or blames, beside git's own sentence and the Fixes: trailer.
-- One row per wording. The pattern is tried only near the clue, which is cheap to find. Each match's
-- one group is the name, or a list of pull requests.
-- `only_if` is what the commit must be already: a 'revert' by its title, however worded, or 'any' kind of repair.
WITH parts (name) AS (SELECT '(?:(?:commit|pr|pull request|mr|merge request)\s+)?[`\[(]?(?:https://\S+/commit/|https://\S+/)?'
    || '(#\d+(?:,?\s+(?:and\s+)?#\d+)+|(?:[\w.-]+/[\w.-]+(?:[#!]|/pull/|/merge_requests/)|[#!])\d+|[0-9a-f]{7,40})\b'),

wordings (evidence, only_if, clue, pattern) AS (
    SELECT 'revert', NULL, 'reverts ', '(?m)^Reverts (?:[\w.-]+/[\w.-]+)?(#\d+)\W*$'
    UNION ALL SELECT 'revert', NULL, 'reverts ', '(?m)^This reverts (?:merge request|pull request|PR) \S*?([#!]\d+)'
    UNION ALL SELECT 'revert', 'revert', '', '(?im)^(?:refs?|(?:this (?:\w+ )?)?revert(?:s|ed)?):?\s+(?:(?:commit|changeset|pr)\s+)?`?([0-9a-f]{7,40}|[#!]\d+|D\d+)\b'
    UNION ALL SELECT 'revert', 'revert', 'original phabricator diff', '(?m)^Original Phabricator Diff: (D\d+)'
    UNION ALL SELECT 'revert', 'revert', '', '(?im)^([0-9a-f]{7,40})\s*$'
    UNION ALL SELECT 'revert', 'revert', '(pull request #', '^Revert ".*\(pull request (#\d+)\)"'
    UNION ALL SELECT 'revert', 'revert', '', '(?im)^refs?:.*,\s*([0-9a-f]{7,40})\b'
    UNION ALL SELECT 'message', NULL, 'regress', '(?i)\bregress(?:ion|ions|ed)\s+(?:(?:was\s+)?(?:introduced|caused)\s+)?(?:from|in|since|by|of|after|with)\s+' || name FROM parts
    UNION ALL SELECT 'message', NULL, 'broke', '(?i)\bbroken?\s+(?:by|in|since)\s+' || name FROM parts
    UNION ALL SELECT 'message', NULL, 'broke', '(?i)(?:^|\s)' || name || '[`\])]?(?:\s+\("[^\n]*(?:\n[^\n]*)??"\))?,?\s+(?:\w+ly\s+|which\s+)?broke\b' FROM parts
    UNION ALL SELECT 'message', NULL, 'introduced', '(?i)(?:^|\s)' || name || '[`\])]?(?:\s+\("[^\n]*(?:\n[^\n]*)??"\))?\s+introduced\s+an?\s+(?:\w+\s+)?(?:bug|regression|crash|leak|race)' FROM parts
    -- "The helper introduced in #12" accuses nobody, so these need a fault or "fix" before them, or to open a sentence of a repair.
    UNION ALL SELECT 'message', NULL, 'introduced', '(?i)\b(?:bug|issue|problem|crash|error|failure|fault|leak|race|mistake|typo|breakage)s?,?\s+(?:(?:that|which|was|were|got|\w+ly)\s+)*introduced\s+(?:in|by|with)\s+' || name FROM parts
    UNION ALL SELECT 'message', 'any', 'introduced', '(?im)(?:^|[.;,(]\s*|\b(?:this|it)\s+was\s+)introduced[\s-](?:in|by|with):?\s+' || name FROM parts
    UNION ALL SELECT 'message', 'any', 'introduced', '(?im)^(?:\S+: )?fix(?:e[sd])?:? (?:[\w-]+ ){1,3}(?:(?:that|which) was )?introduced\s+(?:in|by|with)\s+' || name FROM parts
    UNION ALL SELECT 'message', 'any', 'caused by', '(?i)\bcaused\s+by\s+' || name FROM parts
)
SELECT evidence, only_if, clue, pattern FROM wordings;
