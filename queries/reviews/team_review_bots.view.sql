-- version: 1
-- The patterns of a team's file that are in force. A flag beats one of the same name. One row per repository and reviewer.
SELECT repo_id, reviewer, login, phrase, levels
FROM team_review_patterns AS given
WHERE problem = '' AND coalesce((SELECT phrase FROM review_pattern_rows WHERE reviewer = given.reviewer ORDER BY event_id DESC), '') = '';
