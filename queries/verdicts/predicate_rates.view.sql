-- version: 3
-- A predicate is what a verdict said beforehand would refute it. This counts those that calib cannot parse or
-- check, and how many of the rest have fired among verdicts old enough to score. One row per skill that has any.
WITH predicates AS (
    SELECT
        verdict_profiles.skill,
        predicate_rows.form IS NULL AS is_unparseable,
        coalesce(predicate_rows.form = 'artifact_hash' AND predicate_rows.verb <> 'revert', 0) AS is_uncheckable,
        coalesce(verdict_rows.made_us < (SELECT scored_before_us FROM grace_period), 0) AS is_old,
        coalesce(ruling.is_falsified AND ruling.via = 'predicate', 0) AS has_fired
    FROM predicate_rows
    CROSS JOIN verdict_rows ON verdict_rows.event_id = predicate_rows.event_id
    CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
    LEFT JOIN verdict_rulings AS ruling ON ruling.verdict_id = verdict_rows.event_id
    WHERE NOT verdict_rows.is_superseded
),

counted AS (
    SELECT
        skill,
        count(*) AS predicates,
        sum(is_unparseable) AS unparseable,
        sum(is_uncheckable) AS uncheckable,
        sum(is_old AND NOT is_unparseable AND NOT is_uncheckable) AS checked,
        sum(is_old AND NOT is_unparseable AND NOT is_uncheckable AND has_fired) AS fired
    FROM predicates
    GROUP BY skill
)

SELECT
    skill, predicates, unparseable, 1.0 * unparseable / predicates AS unparseable_rate,
    uncheckable, checked, fired, 1.0 * fired / nullif(checked, 0) AS hit_rate
FROM counted
ORDER BY skill;
