-- version: 1
-- Each repository's cross-cut threshold, in one line of text for `calib reconcile`. One row, which is null with no repository.
SELECT group_concat(threshold || iif((SELECT count(*) FROM repos) > 1, ' (' || repo || ')', ''), ', ') AS thresholds
FROM cross_cut_thresholds;
