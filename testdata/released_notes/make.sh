#!/bin/sh
# How calib.db.gz was made. Give it the calib of commit 576f920, which named a page by its path and stored private facts.
set -e
calib=$1
export CALIB_DB=calib.db CALIB_NOW=2026-07-01
"$calib" ingest brain
"$calib" takes grade --apply --judge-model "echo '{\"verdict\":\"correct\",\"confidence\":1,\"reasoning\":\"Noor joined.\"}'"
"$calib" takes propose 'People/Noor Vale' --model 'echo []'
"$calib" takes resolve 'People/Noor Vale#2' incorrect --by mira
"$calib" takes add 'Noor will move to Leeds by 2025' --page 'People/Noor Vale'
"$calib" takes add 'Noor will leave Quill by 2026' --page 'People/Noor Vale'
"$calib" takes add 'Noor will write a book by 2025' --page people/noor-vale
"$calib" takes resolve 'People/Noor Vale#1000001' correct --by mira
"$calib" takes resolve 'People/Noor Vale#1000002' incorrect --by mira
"$calib" takes classify
sqlite3 calib.db "UPDATE source_rows SET path = replace(path, '$PWD', '/notes'); UPDATE files SET path = replace(path, '$PWD', '/notes'); VACUUM"
gzip -9nf calib.db
