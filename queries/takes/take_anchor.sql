-- version: 1
-- What lets a resolution or a judgement follow the take at :page_slug and :row_num when that moves. One row.
WITH on_the_page AS (
    SELECT place.row_num, likeness_of(take) AS likeness, is_alone_on_page(take) AS is_alone
    FROM current_takes AS place
    CROSS JOIN take_rows AS take ON take.event_id = take_id
    WHERE place.page_slug = :page_slug
)

SELECT likeness, is_alone FROM on_the_page WHERE row_num = :row_num;
