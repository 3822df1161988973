-- version: 2
-- A verdict is scored only after fixes have had time to appear. This gives the time before which it must
-- have been made. One row.
SELECT now_us - days_us(grace_days) AS scored_before_us FROM settings;
