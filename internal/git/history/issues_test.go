//go:build unix

package history

import (
	"os"
	"path/filepath"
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
