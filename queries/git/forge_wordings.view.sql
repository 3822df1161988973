-- version: 2
-- How each forge wraps a title, a branch and a pull request's number in a commit message. One row per wording;
-- the first that fits is used. The subject must match `looks_like`, which is cheap, before the pattern is tried
-- on the subject, a line break and the body. A merge bot also names the `reviewers`, and the `author`, who is none of them.
WITH wordings (rank, forge, looks_like, pattern) AS (VALUES
    (1, 'GitHub', 'Merge pull request #*', '^Merge pull request #(?P<number>\d+) from (?:[^/\s]+/)?(?P<branch>\S+).*\n\s*(?P<title>.*)'),
    (2, 'Bitbucket Server', 'Merge pull request #*', '^Merge pull request #(?P<number>\d+) in \S+ from (?P<branch>\S+) to '),
    (3, 'Bitbucket Server', 'Pull request #*', '^Pull request #(?P<number>\d+): (?P<title>.*)(?:(?s:.*?)\bfrom (?P<branch>\S+) to \S)?'),
    (4, 'Bitbucket Cloud', 'Merged in *', '^Merged in (?P<branch>\S+) \(pull request #(?P<number>\d+)\).*\n\s*(?:Approved-by:|(?P<title>.*))'),
    (5, 'Azure DevOps', 'Merged PR *', '^Merged PR (?P<number>\d+): (?P<title>.*)'),
    (6, 'Gitea', 'Merge pull request ''*', '^Merge pull request ''(?P<title>.*)'' \(#(?P<number>\d+)\) from (?:\S+:)?(?P<branch>\S+)'),
    (7, 'Gerrit', 'Merge "*', '^Merge "(?P<title>.*)"(?: into \S+)?\n'),
    (8, 'GitLab', 'Merge branch *', '^Merge branch ''(?P<branch>.+?)'' into .*\n\s*(?:(?P<title>.*)\n(?s:.*?))??See merge request \S*!(?P<number>\d+)'),
    (9, 'GitLab', 'Merge branch *', '^Merge branch ''(?P<branch>.+?)'' into ''.+''\n\s*(?P<title>.*)'),
    (10, 'git', 'Merge *', '^Merge (?:remote-tracking )?(?:branch|tag) ''(?P<branch>[^'']+)'''),
    (11, 'GitHub', 'Merge PR #*', '^Merge PR #(?P<number>\d+):? *(?P<title>.*)'),
    (12, 'homu', '* merge of #*',
        '^(?:Auto|Rollup|auto) merge of #(?P<number>\d+) (?:- |: )(?:(?P<author>[^:/\s]+)[:/])?(?P<branch>\S+), r=(?P<reviewers>\S*).*\n\s*(?P<title>.*)'),
    (13, 'bors', 'Merge #*', '^Merge #(?P<number>\d+)\n\s*(?:\d+: (?P<title>.*?)(?: r=(?P<reviewers>\S*)(?: a=(?P<author>\S+))?)?(?:\n|$))?'),
    (14, 'GitHub', '* (#[0-9]*)', '^(?P<title>.*) \(#(?P<number>\d+)\)\n')
)
SELECT rank, forge, looks_like, pattern FROM wordings;
