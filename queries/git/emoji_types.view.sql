-- version: 1
-- The emoji of gitmoji that stand for a type of Conventional Commits. One row per emoji, with its short code.
WITH types (emoji, code, type) AS (VALUES
    ('🐛', ':bug:', 'fix'),
    ('🚑', ':ambulance:', 'fix'),
    ('🩹', ':adhesive_bandage:', 'fix'),
    ('⏪', ':rewind:', 'revert'),
    ('✨', ':sparkles:', 'feat'),
    ('📝', ':memo:', 'docs'),
    ('✏', ':pencil2:', 'docs'),
    ('🎨', ':art:', 'style'),
    ('🚨', ':rotating_light:', 'style'),
    ('♻', ':recycle:', 'refactor'),
    ('⚡', ':zap:', 'perf'),
    ('✅', ':white_check_mark:', 'test'),
    ('💚', ':green_heart:', 'ci'),
    ('👷', ':construction_worker:', 'ci'),
    ('⬆', ':arrow_up:', 'deps'),
    ('🔖', ':bookmark:', 'release')
)
SELECT emoji, code, type FROM types;
