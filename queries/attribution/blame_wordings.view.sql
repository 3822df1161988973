-- version: 1
-- The words that bear on whether a blame is true. One row. Each column is a regular expression, tried on lower-case text.
SELECT
    -- In a repair's title, these make it less likely that anything misbehaved.
    '\b(?:improv|refin|enhanc|tighten|harden|standardi|tweak|tun(?:e|ing)|adjust|polish|clean|simplif|renam|refactor|consolidat|optimi|align'
        || '|reduce|increase|lower|unused|redundant|unnecessary|better|minor|(?:in)?consisten|perf)'
        AS polish,
    '\b(?:spacing|padding|margins?|styl(?:e|es|ing)|icons?|labels?|wording|placeholder|titles?|ux|ui|layout|colou?rs?|toasts?|tooltips?|banner|fonts?'
        || '|visual(?:ly)?|cosmetic|translations?|i18n)\b'
        AS looks,
    '\b(?:logs?|logging|logger|warn(?:s|ings?)?|debug|nois[ey]|verbose|output|telemetry|suppress)\b' AS logging,
    '\b(?:tests?|testing|flak\w+|e2e|snapshots?|lint\w*|clippy|biome|examples?|review|comments?|formatting|typing|annotations?)\b|_test|\btest_' AS tests,
    '(?:^|: )(?:add|allow|support|accept|enable|show|expose|implement|make|hide|disable|remove|update|change|move)\b|\bsupport\b' AS more,
    -- A sentence of its own is a surer sign than the type `fix:`, which many teams give to all small work.
    '^(?:\S+: *)?fix(?:es|ed)? ' AS plain_fix,

    -- In the path of a file that lays out what users see.
    '\.(?:tsx|jsx|vue|svelte|s?css|html)$' AS on_screen,

    -- In the message of a revert.
    '\b(?:no longer (?:needed|necessary|required)|not needed|re-?enable|bring back|for now|until|temporar(?:y|ily)|work-?around|postpon\w+|experiment (?:is over|has ended)|too (?:early|soon)'
        || '|accidental(?:ly)?|by (?:accident|mistake)|(?:re-?land|re-?appl)\w* (?:in|after|later))\b'
        AS planned,
    '\b(?:br(?:eak|oke)\w*|regress\w*|fail\w*|crash\w*|panic\w*|bugs?|hangs?|deadlock\w*|caus(?:es|ed|ing)|issues|problems?|errors?)\b' AS breakage,

    -- In the title of the commit that is blamed.
    '^(?:\w+(?:\([^)]*\))?: *|\[\w+\] *)?(?:(?:(?:initiali[sz]e|prepare(?: for)?|cut|new) )?(?:release|publish)[ /:]+(?:version |[\w@/-]+[ @])?v?\d+(?:[.-]\d|$)'
        || '|(?:bump(?:ed)? (?:the )?version|version bump|version packages)\b|(?:release|publish)$|v?\d+\.\d+\.\d+\S*$)|^(?:chore\(release\)|release): (?:\w+ ){0,2}v?\d'
        AS releasing,
    '\btemporar(?:y|ily) (?:(?:\w+ )?(?:disabl|skip|remov|pin|turn|ignor|comment|work|fix|hack|log|debug|rever|us|add|enabl|allow|hid|switch|carr))'
        || '|\btemporarily\b|(?:^|: |[\[(])(?:temp|tmp|temporary)(?:[:\])]| (?:fix|disabl|hack|commit|change))|\bdo not merge\b'
        AS temporary_change;
