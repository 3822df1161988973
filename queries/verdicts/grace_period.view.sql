-- version: 2
-- The time before which work is old enough to be judged. One row.
SELECT now_us - days_us(grace_days) AS scored_before_us FROM settings;
