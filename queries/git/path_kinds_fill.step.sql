-- version: 3
-- Tells from its path what each file is that a commit of repository :repo_id, from :first_commit_id on, touches.
-- The team's file comes first, and in it the longest glob. One row of path_kinds per repository and path.
DELETE FROM path_kinds WHERE :first_commit_id = 0 AND repo_id = :repo_id;

WITH fresh AS MATERIALIZED (
    SELECT id, '/' || lower(path) AS path, (
        SELECT name FROM team_settings
        WHERE (repo_id, key, problem) = (:repo_id, 'paths', '') AND path_matches(value, path)
        ORDER BY length(value) DESC, name
    ) AS given_kind
    FROM paths
    WHERE id IN (SELECT path_id FROM commit_rows CROSS JOIN commit_paths ON commit_id = id WHERE id >= :first_commit_id AND +repo_id = :repo_id)
        AND NOT EXISTS (SELECT 1 FROM path_kinds WHERE path_id = paths.id AND repo_id = :repo_id)
)

INSERT INTO path_kinds (path_id, repo_id, kind)
SELECT id, :repo_id, CASE
    WHEN given_kind IS NOT NULL THEN given_kind
    WHEN path REGEXP '/(?:vendor|node_modules|third_party)/|\.(?:lock|lockb|sum|pb\.go|min\.js|min\.css)$|-lock\.\w+$|[._]generated\.|/version$|^/\.beads/'
        THEN 'generated'
    -- A directory named `testing` mostly holds code that is shipped for others to test with.
    WHEN path REGEXP '/(?:tests?|testdata|__tests__|__snapshots__|__mocks__|__fixtures__|fixtures|e2e)/|^/specs?/|/spec/.*\.rb$|/(?:test[_-]|conftest\.)[^/]*$|[/._-]tests?\.\w+$|[._-]spec\.\w+$|\.(?:snap|bats)$'
        THEN 'test'
    WHEN path REGEXP '^/\.(?:github|gitlab|circleci|buildkite|ci)/|/(?:\.travis|\.gitlab-ci|\.cirrus|\.?appveyor|\.drone|azure-pipelines|bitbucket-pipelines|\.?codecov)\.ya?ml$|/(?:jenkinsfile|codeowners)$'
        OR path REGEXP '(?:suppressions|warning-thresholds|(?:lint|phpstan|psalm|detekt|mypy)-baseline|rubocop_todo)\.(?:json|xml|neon|txt|yml)$'
        THEN 'ci'
    WHEN path REGEXP '/(?:package\.json|go\.mod|cargo\.toml|pyproject\.toml|requirements[^/]*\.txt|gemfile|pom\.xml|composer\.json)$'
        THEN 'manifest'
    WHEN path REGEXP '\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt|pod)$|/man\d?/[^/]*\.\d(?:\.in)?$|^/docs?/|/(?:readme|changelog|changes|news|authors|license|copying)$'
        AND path NOT LIKE '%/cmakelists.txt' THEN 'prose'
    WHEN path REGEXP '^/(?:examples?|samples?|demos?|cookbook)/|/(?:examples|samples)/' AND path NOT LIKE '%/src/main/%' THEN 'sample'
    WHEN path REGEXP '/(?:locales?|i18n|l10n|lang|translations?|localization)/.*\.(?:json|ya?ml|xml|arb|ftl|properties)$|\.(?:pot?|xlf|xliff)$' THEN 'translation'
    ELSE 'code'
END
FROM fresh;
