# Makes calib.db.gz. Run it here, with the calib of commit 4794d8a on the PATH.
set -e
out=$PWD/calib.db.gz
mkdir /tmp/calib-release && cd /tmp/calib-release
trap 'rm -rf /tmp/calib-release' EXIT
export HOME=$PWD CALIB_DB=$PWD/calib.db CALIB_OFFLINE=1
add() { echo "$1" > "$1.go" && git add . && git -c user.name=dev -c user.email=dev@example.com commit -q -m "Add $1" -m "$2"; }

git init -q -b main shop && cd shop
add a '' && add b 'Reviewed-by: Bo <bo@example.com>'
calib ingest . --fix-pattern '^Hurry'
mkdir ../src && mv ../shop ../src && cd ../src/shop
add c 'Reviewed-by: Bo <bo@example.com>'
calib ingest
gzip -9nc "$CALIB_DB" > "$out"
