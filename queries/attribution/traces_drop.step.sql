-- version: 1
-- Drops the line evidence of commits that are gone, or that no longer say that they mend something.
DELETE FROM traced_fixes WHERE fix_id NOT IN (SELECT fix_id FROM repair_claims UNION SELECT fix_id FROM named_culprit_rows);
DELETE FROM fix_lines WHERE fix_id NOT IN (SELECT fix_id FROM traced_fixes);
DELETE FROM suspect_rows WHERE fix_id NOT IN (SELECT fix_id FROM traced_fixes);
DELETE FROM suspect_ranks WHERE fix_id NOT IN (SELECT fix_id FROM traced_fixes);
