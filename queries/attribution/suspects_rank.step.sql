-- version: 1
-- Turns the scores of the suspects of repairs from :first_fix_id on into probabilities, and keeps the likeliest few.
-- "None of them" is one more choice, with a score of 0. A small share, the surprises, is spread evenly over all choices.
-- One row of suspect_ranks per repair and rank.
DELETE FROM suspect_ranks WHERE fix_id IN (SELECT fix_id FROM suspect_rows WHERE fix_id >= :first_fix_id);

WITH odds AS MATERIALIZED (SELECT fix_id, suspect_id, wrote_a_changed_line, surprises, exp(score) AS odds FROM suspect_scores WHERE fix_id >= :first_fix_id),

ranked AS (
    SELECT
        *,
        (1 - surprises) * odds / (1 + sum(odds) OVER lineup) + surprises / (1 + count(*) OVER lineup) AS probability,
        row_number() OVER likeliest AS rank
    FROM odds
    WINDOW likeliest AS (PARTITION BY fix_id ORDER BY odds DESC, suspect_id DESC),
        lineup AS (likeliest ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
)

INSERT INTO suspect_ranks (fix_id, rank, suspect_id, evidence, probability)
SELECT fix_id, rank, suspect_id, iif(wrote_a_changed_line, 'blame', 'context'), probability FROM ranked WHERE rank <= 6;
