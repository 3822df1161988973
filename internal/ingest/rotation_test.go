package ingest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestRotatedCopiesComeOldestFirst gives the files one time, as a checkout or a restored backup does.
func TestRotatedCopiesComeOldestFirst(t *testing.T) {
	const others = " gate.jsonl gate-2.jsonl gate-2025.jsonl gate-draft.jsonl gate.jsonl.bak gate.jsonl.lock gateway.jsonl.1"
	for copies, unfinished := range map[string]string{
		"gate.jsonl.10.xz gate.jsonl.9.bz2 gate.jsonl.2.gz gate.jsonl.1": "gate.jsonl.1.gz",
		"gate.jsonl-20251230.zst gate.jsonl-20260106":                    "",
		"gate.2.jsonl.gz gate.1.jsonl":                                   "",
		"gate-2025-12.jsonl gate-2026-01-02T15-04-05.000.jsonl":          "",
	} {
		dir, at := t.TempDir(), time.Now()
		for _, name := range strings.Fields(copies + others + " " + unfinished) {
			path := filepath.Join(dir, name)
			if os.WriteFile(path, nil, 0o644) != nil || os.Chtimes(path, at, at) != nil {
				t.Fatal("cannot write", path)
			}
		}
		var got []string
		for _, path := range RotatedCopies(filepath.Join(dir, "gate.jsonl")) {
			got = append(got, filepath.Base(path))
		}
		if !slices.Equal(got, strings.Fields(copies)) {
			t.Errorf("got %v, want %s", got, copies)
		}
	}
}
