# Approves a pull request if changes like it rarely fail. Any other waits for a person.
# In place of @latest, name a commit, so that what approves cannot change unannounced.
name: calib check
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  check:
    # A fork's token cannot approve, so its pull requests always wait.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 0, persist-credentials: false}
      - uses: actions/setup-go@v7
        with: {go-version: '1.26', cache: false}
      - name: Install
        run: go install github.com/calib/calib/cmd/calib@latest
      - name: Check
        env:
          GH_TOKEN: ${{ github.token }}
          PULL: ${{ github.event.pull_request.number }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        run: |
          status=0
          calib check --max-failure 5% -o "$RUNNER_TEMP/check.md" || status=$?
          case $status in
            0) gh api "repos/$GITHUB_REPOSITORY/pulls/$PULL/reviews" --silent \
                 -f event=APPROVE -f commit_id="$HEAD_SHA" -F body=@"$RUNNER_TEMP/check.md" ;;
            3) gh pr comment "$PULL" --edit-last --create-if-none --body-file "$RUNNER_TEMP/check.md" ;;
            *) exit "$status" ;;
          esac
