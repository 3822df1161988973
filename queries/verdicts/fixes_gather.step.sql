-- version: 1
-- Lists the fixes once for all the ledgers that a run reconciles. `known_fixes` has one row per fix.
--
-- A rebase gives a fix a new hash, but keeps its author, author time and subject. `fix_key` is a digest of
-- those, and goes into the log. A cherry-pick keeps them too, so copies within one history are numbered.
DROP TABLE IF EXISTS temp.known_fixes;

CREATE TEMP TABLE known_fixes AS
WITH thresholds AS MATERIALIZED (SELECT repo_id, threshold FROM cross_cut_thresholds)
SELECT
    fix_commits.repo_id,
    fix_commits.commit_id,
    fix_commits.hash,
    fix_commits.committed_us,
    fix_commits.landing,
    fix_commits.issue,
    fix_commits.size,
    fix_commits.size > thresholds.threshold AS is_cross_cut,
    fix_key(commit_rows.author_name, commit_rows.author_email, commit_rows.authored_us, commit_rows.subject, row_number() OVER (
        PARTITION BY commit_rows.authored_us, fix_commits.repo_id, commit_rows.author_name, commit_rows.author_email, commit_rows.subject
        ORDER BY fix_commits.landing, fix_commits.commit_id)) AS fix_key
FROM fix_commits
CROSS JOIN commit_rows ON commit_rows.id = fix_commits.commit_id
CROSS JOIN thresholds ON thresholds.repo_id = fix_commits.repo_id;

CREATE INDEX temp.known_fixes_by_repo ON known_fixes (repo_id);
CREATE INDEX temp.known_fixes_by_hash ON known_fixes (hash);
