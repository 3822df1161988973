# Makes calib.db.gz. Run it here, with the calib of commit 4794d8a on the PATH.
set -e
out=$PWD/calib.db.gz
mkdir /tmp/calib-release && cd /tmp/calib-release
trap 'rm -rf /tmp/calib-release' EXIT
export HOME=$PWD CALIB_DB=$PWD/calib.db CALIB_OFFLINE=1
save() { git add -A && git -c user.name=dev -c user.email=dev@example.com commit -q -m "$1"; }

git init -q -b main shop && cd shop
git remote add origin 'https://example.com/acme/shop.git?private_token=hunter2url'
echo 'a = 1' > cart.py && save start
echo 'b = 2' >> cart.py && echo DB_PASSWORD=hunter2env > .env && save 'feat: database'
rm .env && echo 'a = 1' > cart.py && save 'fix: take the password out'
calib ingest .
echo 'cat > /dev/null; echo "{\"culprit\": \"A\", \"why\": \"It wrote hunter2env.\"}"' > ../judge.sh
calib culprits --judge --judge-model 'env API_KEY=hunter2key sh ../judge.sh'
printf 'forecaster,probability,outcome\nhunter2gone,0.7,1\n' > ../gone.csv
calib ingest ../gone.csv && calib forget ../gone.csv
gzip -9nc "$CALIB_DB" > "$out"
