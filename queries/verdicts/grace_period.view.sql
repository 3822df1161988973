-- version: 1
-- The time before which work is old enough to be judged. One row.
SELECT now_us - grace_days * 86400000000 AS scored_before_us FROM settings;
