# Builds the demo in ./demo, and adds what it takes to give every stored view a row.
set -e
calib demo demo
cd demo/shop
cat > ../answer <<'END'
cat > /dev/null
echo '{"verdict": "correct", "confidence": 1, "reasoning": "It closed.", "culprit": "A", "why": "It wrote the line."}'
END

# A blame that is cleared.
echo 'debug := true' > debug.go && git add debug.go && git commit -qm 'Temporarily log all requests'
git revert --no-edit HEAD > /dev/null

# A bot of the team's own.
echo '{"review-patterns": {"gatebot": "Gatebot: (safe|unsafe)"}}' > .calib.json && git add .calib.json && git commit -qm 'Add a bot' -m 'Gatebot: safe'

# A pull request inside a release.
git checkout -qb develop && echo 'tip := 1' > tip.go && git add tip.go && git commit -qm 'Add tips (#8000)' -m 'Reviewed-by: Ilse <ilse@example.com>'
git checkout -q - && git merge -q --no-ff develop -m "Merge branch 'develop'"

# Repairs that name their culprit, an agent, a regression issue, and reviews in a pull request.
echo 'rate := 1' > rate.go && git add rate.go && git commit -qm 'Add a rate' -m 'Made-with: Cursor'
culprit=$(git rev-parse HEAD)
echo 'rate := 2' > rate.go && git commit -qm 'Mend the rate' -m "Fixes: $culprit" rate.go
mkdir ../bin
printf '#!/bin/sh\necho %s\n' "'[{\"number\": 7, \"title\": \"Mended in $(git rev-parse HEAD)\", \"body\": \"\"}]'" > ../bin/gh
chmod +x ../bin/gh
PATH=$PWD/../bin:$PATH
git remote add origin git@github.com:example/shop.git
review() { echo "{\"author\": {\"login\": \"$1\"}, \"state\": \"APPROVED\", \"body\": \"\", \"submittedAt\": \"2025-01-01T00:00:00Z\"}"; }
echo "[{\"number\": 9000, \"url\": \"https://github.com/example/shop/pull/9000\", \"title\": \"Add a rate\", \"body\": \"\",
    \"author\": {\"login\": \"dev\"}, \"mergedAt\": \"2025-01-02T00:00:00Z\", \"mergeCommit\": {\"oid\": \"$culprit\"}, \"headRefOid\": \"$culprit\",
    \"reviews\": [$(review ilse), $(review dev)], \"comments\": []}]" > ../pulls.json

# A predicate, and a log in which one fix blames two verdicts.
mkdir ../other
for run in 1 2; do
    echo "{\"run_id\": \"r$run\", \"skill\": \"other\", \"repo\": \"shop\", \"artifact_type\": \"code\", \"verdict\": \"PASS\", \"confidence\": 0.9," \
        "\"timestamp\": \"2025-01-0$run\", \"gated_files\": [\"rate.go\"], \"predicted_falsifier\": \"fix touching rate.go within 9d\"}"
done > ../other/runs.jsonl
calib ingest . ../pulls.json ../other
calib score
calib sql --format csv "SELECT hash FROM verdicts WHERE run_id = 'r2'" | tail -n 1 | tr -d '\r' > ../hash
head -n 1 ../other/falsification.jsonl | sed "s/\"ledger_entry_hash\":\"[0-9a-f]*\"/\"ledger_entry_hash\":\"$(cat ../hash)\"/g" > ../repeat
cat ../repeat >> ../other/falsification.jsonl
calib ingest ../other
calib attribute r1 --cleared --why 'It was another fault.'
calib culprits --judge --judge-model 'sh ../answer' --limit 1
calib attribute "$(git log -1 --format=%H --grep '^fix' HEAD~2)" --not-a-fix

printf 'question,probability,outcome\nrain,0.7,1\nrain,0.8,1\nsnow,0.2,0\nhail,much,1\n' > ../imported.csv
calib ingest ../imported.csv --question question

for firm in Alder Birch Cedar; do
    echo "{\"page_slug\": \"late/$firm\", \"row_num\": 1, \"claim\": \"$firm will open a shop by March 2024\", \"kind\": \"bet\", \"holder\": \"people/you\"," \
        "\"weight\": 0.8, \"since_date\": \"2023-01\", \"falsifiability\": 0.9, \"falsifiability_category\": \"technology\", \"resolved_quality\": \"correct\"," \
        "\"due_date\": \"2024-03\", \"outcome_date\": \"2024-09\"}"
done > ../late.jsonl
calib ingest ../late.jsonl
calib takes add 'Birch will double its sales by June 2030' --page birch
calib takes add 'Birch will double its sales, by June 2030' --page birch
mkdir ../blog
printf -- '- Tin rises: 60%%\n- Zinc falls: 30%%\n- Lead holds: 80%%\n' > ../blog/2024-01-01-predictions.md
sed 's/$/ (correct)/' ../blog/2024-01-01-predictions.md > ../blog/2025-01-01-predictions-graded.md
calib ingest ../blog --lists
calib takes classify
calib takes grade --judge-model 'sh ../answer' --apply

calib rules apply "$(calib rules calibrate --format csv | sed -n '2s/,.*//p')" --approved-by demo --accept 1,3 --decline 2
calib score
