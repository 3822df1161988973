version: "2"

linters:
  default: standard
  enable:
    - bidichk # the tests of escaping must spell such characters out
    - durationcheck
    - errorlint # statuses and remedies hang on errors that arrive wrapped
    - gocheckcompilerdirectives # a misspelt go:embed or go:build is silently a comment
    - nilerr # a failure that is dropped needs its reason
    - nolintlint
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # These go to a terminal, or to a buffer whose Flush reports the failure.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Close is deferred only on what is read. Whatever is written has its Close checked.
      - linters: [errcheck]
        source: '^\s*defer [\w.]+\.Close\(\)'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
