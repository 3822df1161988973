# Opens an issue each Monday with the failures that were repaired since the last one.
name: calib digest
on:
  schedule: [{cron: '17 6 * * 1'}]
  workflow_dispatch:
permissions:
  contents: read
  issues: write
jobs:
  digest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 0, persist-credentials: false}
      - uses: actions/setup-go@v7
        with: {go-version: '1.26', cache: false}
      - name: Install
        run: go install github.com/calib/calib/cmd/calib@latest
      - name: Digest
        env:
          GH_TOKEN: ${{ github.token }}
        # Eight days, so that a run which starts late leaves no gap.
        run: |
          calib ingest .
          calib report -o calib-report.html
          calib report --repaired-since 8d -o "$RUNNER_TEMP/week.md"
          gh issue create --title "Failures repaired in the week to $(date +%F)" --body-file "$RUNNER_TEMP/week.md"
      - uses: actions/upload-artifact@v7
        with: {name: calib-report, path: calib-report.html}
