-- version: 2
-- How people say that a commit mends a fault, or that what it mends is no fault. One row. Each column is a regular
-- expression, tried on lower-case text from which quotations and code in backticks have been taken.
SELECT
    '^(?:re-?apply|re-?land|roll[ -]?forward)\b' AS reapplying,

    -- What stands in a title before the thing that it undoes. Only the wordings of tools surely make it a revert.
    '(?i)^(?:[\w/.,& -]+(?:\([^)]*\))?!?: *)??(?:(?:automated|partial(?:ly)?|temporarily) )?(?:revert(?:ed|ing)?|roll(?:ed|ing)?[ -]?back|back(?:ed|ing)? out|backout|回滚|откат)'
        || '(?:(?:\([^)]*\))?!?:\s*|\s+(?:of\s+)?|$)' AS undoing,
    '(?i)^(?:revert|rollback)(?:\([^)]*\))?!?:|(?:revert|back|out|of)\s*["“'']|(?:revert(?:ed)?|back|out|of) (?:(?:commit|changeset|pr) )?(?:[0-9a-f]{7,}|[#D]\d+)\b'
        AS undoing_by_tool,

    -- "Fixed" is an adjective in the middle of a clause, and "--fix" is a flag.
    '(?:^|[^-\w]|\w-)(?:bug-? ?|hot-?)?fix(?:es|ing|ups?)?(?:$|[^-\w]|-up|-for)|(?:^|[:;,.)\]*+&-] *|\band |\balso )fixed(?:$|[^-\w])|\bfixed\W*$'
        || '|(?:^|[:;,.)\]] *|\band )(?:correct(?:s|ed|ing|ions?)?|repair(?:s|ed)?|mend|unbreak|prevent(?:s|ed)?|work ?around|solve[sd]?|guard against)\b'
        || '|\b(?:avoid|resolve[sd]?|handle|address(?:es|ed)?)\b.*\b(?:issues?|problems?|errors?|exceptions?|failures?|race|hang|null|nil)\b'
        AS mending,

    '\b(?:bugs?|crash(?:es|ed|ing)?|seg(?:mentation )?faults?|leak(?:s|ed|ing)?|deadlocks?|race conditions?|regressions?|off.by.one'
        || '|(?:buffer|integer|stack) overflows?|npe|null ?pointer|use.after.free|double.free|uninitiali[sz]ed|infinite (?:loop|recursion)'
        || '|broken?|incorrect(?:ly)?|wrong(?:ly)?|erroneous(?:ly)?|correctly|properly|accidental(?:ly)?|oops)\b'
        AS fault,

    -- A ticket's title often gives the symptom alone, as in "X fails when Y is empty". One that opens with an order does not.
    '\b(?:fail(?:s|ing|ures?)?|breaks|throws|hangs|dies|stuck|ignores|loses|missing|unable to|can(?:not|.t| not)|could(?: not|n.t)|won.t|never|caus(?:es|ing)'
        || '|(?:does|do|did|is|are|was)(?: not|n.?t)|not \w+(?:ed|ing)|(?:error|exception|issue)s? (?:in|on|when|while|if|after|during))\b|\wexception\b'
        AS symptom,
    '^(?:\[[^\]]*\] *)*(?:use|remove|delete|drop|make|improve|upgrade|update|change|move|refactor|provide|replace|set|enable|disable|log|throw|fail|warn|show'
        || '|print|report|retry|skip|ignore|return|check|test|do not|don.t)\b'
        AS ordering,

    -- After one of these, a word for a fault or a fix is usually the name of what is made.
    '^(?:[\w/.-]+: *)*(?:add(?:s|ed)?|implement|introduce|support|allow|document|rename|create|new|merge)\b' AS making,
    '\bfix(?:es)? (?:for|to)\b|\bmissing\b|\b(?:to|and) fix\b|[,;.] *fix(?:e[sd])?\b' AS making_to_mend,

    -- A sentence of the body that says so outright.
    '(?:^|[.!] |\bthis (?:\w+ )?)(?:also )?fix(?:es|ed)? (?:[\w-]+ ){0,4}(?:bug|issue|problem|crash|regression|error|leak|race|failure)s?\b'
        || '|\bthis (?:\w+ )?fixes\b|\bfix (?:this|that|it)\b|\bthe fix is\b'
        AS mending_in_body,

    -- A typo that did harm is a fault.
    '\btypos? (?:\w+ ){0,3}?(?:that|which|causing|breaking|preventing)\b' AS harmful_typo,

    -- A linter's name counts only as the thing fixed, since a project may be about linters.
    '\b(?:typos?|spelling|misspel\w+|grammar|wording|cod(?:e|ing)[ -]?style)\b|^fix\(lint\)'
        || '|(?:\bfix(?:e[sd]|ing|up)?(?:\([^)]*\))?!?:?|^fix\S*: (?:address|resolve|satisfy|appease|run))(?: (?:the|some|a|an|up|minor|code|for|few|more|new|remaining|ci))* '
        || '(?:format(?:ting)?|fmt|style|indent(?:ation)?|white ?spaces?|comments?|lint(?:s|ing|ers?)?|(?:es|py|golangci-)lint|clippy|rubocop|flake8|pep-?8|mypy|ruff|black|prettier|gofmt|rustfmt|checkstyle|checkpatch)'
        || '(?: (?:and \w+|in|lints?|issues?|errors?|warnings?|failures?|violations?|findings|nits|complaints?)\b|\W*$|, (?:refs|closes)\b)'
        || '|\b(?:lint(?:ing|er)?|clippy|rubocop|flake8|pep-?8|pylint|eslint|checkstyle|mypy|ruff) (?:warning|violation|complaint)s?\b'
        || '|^(?:\w+ ){0,2}(?:lint(?:ing|er)?|clippy|rubocop|flake8|pep-?8|pylint|eslint|checkstyle|mypy|ruff|black) fix(?:es)?\b'
        || '|^(?:(?:minor|small|some|code) )*(?:formatting|style|indentation|white ?space|comment|doc|docs|documentation) fix|^fix\((?:style|format|fmt|docs?)\)'
        AS cosmetic,

    '^\w+\((?:deps|deps-dev|dependencies)\)!?: (?:update|bump|upgrade|pin dependencies|lock file)|\bbump \S+ from \S+ to \S|\b(?:update|upgrade|bump)[ds]? (?:all |the )?(?:non-major )?(?:dependenc|deps\b)'
        AS dependency_update,
    '\b(?:updat|upgrad|bump)' AS any_update;
