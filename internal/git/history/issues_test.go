//go:build unix

package history

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestHangingGhIsGivenUp(t *testing.T) {
	dir := t.TempDir()
	// Its child outlives it and holds the output open, until the test's directory is removed.
	script := `#!/bin/sh
echo '[{"number":7}]'
while [ -e "$0" ]; do sleep 1; done &
wait
`
	if err := os.WriteFile(filepath.Join(dir, "gh"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	if issues := askGitHub(t.Context(), dir, 200*time.Millisecond); issues != nil {
		t.Errorf("took %v from a gh that never finished", issues)
	}
}

func TestAnAccusedCommitIsNoRepair(t *testing.T) {
	for text, want := range map[string]string{
		"Bisected to aaaaaaa, which broke it.":                                     "",
		"aaaaaaa is the first bad commit":                                          "",
		"Crash since aaaaaaa":                                                      "",
		"Caused by https://github.com/acme/fix/commit/aaaaaaa\n\nSee aaaaaaa.":     "",
		"Reverting aaaaaaa fixes it":                                               "",
		"Introduced in aaaaaaa and fixed in bbbbbbb":                               "bbbbbbb",
		"Regression from aaaaaaa. bbbbbbb fixes that.":                             "bbbbbbb",
		"The regression is fixed by bbbbbbb":                                       "bbbbbbb",
		"Fixed since bbbbbbb":                                                      "bbbbbbb",
		"It broke last week.\n\nbbbbbbb":                                           "bbbbbbb",
		"Broken by:\n aaaaaaa\n- ccccccc, with bbbbbbb, but not 0xddddddd or eeee": "bbbbbbb ccccccc",
	} {
		if got := strings.Join(possibleRepairs(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
