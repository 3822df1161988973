-- version: 1
-- The columns `mending`, `making` and `cosmetic` of repair_wordings, in other languages. One row per language.
-- SQLite lowers only ASCII, so a word that starts with another letter is given in both cases.
WITH wordings (language, mending, making, cosmetic) AS (VALUES
    ('Chinese', '修复|修復|修正|纠正|解决|解決|(?:修改|处理|處理).*(?:错误|錯誤|异常|问题|問題)|空指针|崩溃',
        '^(?:新增|增加|添加|支持|实现)', '错别字|錯別字|错字|拼写|注释|(?:代码|编译|黄线)警告|代码格式'),
    ('Japanese', '修正|不具合|バグ(?:を|の|対応|フィックス)|直す|直した|直しました|解消',
        '(?:を|の)(?:追加|実装)$', '誤字|誤記|文言|タイポ|インデント|コメント(?:を|の)?修正'),
    -- Alone, 수정 is any kind of edit.
    ('Korean', '(?:오류|버그|에러|문제|이슈|현상).*수정|해결|고침|픽스',
        '(?:추가|구현)$', '오타|오탈자'),
    ('Russian', '[Ии]справ(?:л|ил|ить)|[Пп]очин(?:ил|ен|ка|ить)|[Пп]офик[сш]|(?:^|\PL)(?:[Фф]иксы?|[Бб]аг[аи]?)(?:$|\PL)|[Уу]стран(?:ен|ён|ил)|^[Оо]шибк[аи] ',
        '^(?:[Дд]обав|[Рр]еализ)', '[Оо]печатк|отступ|форматирован|орфограф'),
    ('Spanish', '\b(?:corrige|corregid[oa]s?|corregir|correcci[oó]n(?:es)?|arregl(?:os?|a|ar|ad[oa]s?)|soluciona(?:r|d[oa]s?)?)\b',
        '^(?:se )?(?:a[ñn]ad|agreg|nuev[oa])', '\berratas?\b|ortogr[aá]f'),
    ('Portuguese', '\b(?:corrig(?:e|i|ir|indo|id[oa]s?)|corre[cç](?:[aã]o|[oõ]es)|consert(?:o|a|ar|ando|ad[oa]s?))\b',
        '^(?:adicion|nov[oa] )', 'de digita[cç]'),
    ('German', '\b(?:behoben|beheb(?:e|en|t)|korrigier(?:e|en|t)|repariert|gefixt)\b|behebung|korrektur',
        'hinzugefügt$', 'tippfehler|schreibfehler|rechtschreib'),
    ('French', '\b(?:corrig(?:er?\b|é)|correctifs?\b|répar(?:er?\b|é|ation)|résou(?:t|dre)\b)',
        '^ajout', '\bcoquilles?\b|de frappe|orthographe')
)
SELECT language, mending, making, cosmetic FROM wordings;
