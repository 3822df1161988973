version: "2"

linters:
  default: standard
  enable:
    - errorlint # statuses and remedies hang on errors that arrive wrapped
    - nolintlint
    - rowserrcheck # a query that fails midway must not pass for a short result
    - unconvert
    - usetesting
    - wastedassign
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
