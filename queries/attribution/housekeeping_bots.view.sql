-- version: 1
-- The authors that are programs. One that is also a coding agent counts as that. One row per signature: the GLOB pattern
-- is tried on an author's name or address, in lower case.
WITH bots (bot, field, pattern) AS (VALUES
    ('any app on GitHub', 'address', '*[[]bot]@*'),
    ('any app on GitHub', 'name', '*[[]bot]'),
    ('Dependabot', 'address', '*@dependabot.com'),
    ('Renovate', 'address', '*@renovateapp.com'),
    ('Renovate', 'name', 'renovate*bot'),
    ('Renovate', 'name', 'mend renovate'),
    ('GitHub Actions', 'address', 'action@github.com'),
    ('GitHub Actions', 'address', '*actions@github.com'),
    ('GitHub Actions', 'name', 'github-actions'),
    ('a token on GitLab', 'address', 'project_*_bot*@noreply.*'),
    ('a token on GitLab', 'address', 'group_*_bot*@noreply.*'),
    ('semantic-release', 'name', 'semantic-release*'),
    ('Snyk', 'address', 'snyk-bot@snyk.io'),
    ('PyUp', 'address', 'github-bot@pyup.io'),
    ('GoReleaser', 'address', 'bot@goreleaser.com'),
    ('Scala Steward', 'name', 'scala steward'),
    ('Weblate', 'address', '*@weblate.org'),
    ('Crowdin', 'address', '*@crowdin.com')
)
SELECT bot, field, pattern FROM bots;
