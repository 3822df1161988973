package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

const (
	stellaSchema = `
		PRAGMA journal_mode = WAL;
		PRAGMA wal_autocheckpoint = 0;
		CREATE TABLE executions (id INTEGER PRIMARY KEY, session_id TEXT);
		CREATE TABLE events (execution_id INTEGER, seq INTEGER, ts TEXT, event_type TEXT, payload TEXT);
		INSERT INTO executions VALUES (1, 'ses-1');`
	stellaPass = `{"type":"verdict","passed":true,"evidence":{"deterministic":true}}`
)

func insertPass(seq int) string {
	return fmt.Sprintf("INSERT INTO events VALUES (1, %d, '2026-01-01 00:00:00', 'verdict', '%s');", seq, stellaPass)
}

// treeState gives the mode, time and content of everything in some directories. A directory's
// time shows even a file that came and went.
func treeState(t *testing.T, roots ...string) map[string]string {
	state := map[string]string{}
	for _, root := range roots {
		check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			check(t, err)
			info, err := entry.Info()
			check(t, err)
			if state[path] = fmt.Sprint(info.Mode(), info.ModTime()); !entry.IsDir() {
				state[path] += fmt.Sprintf(" %x", sha256.Sum256([]byte(readFile(t, path))))
			}
			return nil
		}))
	}
	return state
}

func (s *sandbox) verdictsObserved(args ...string) int {
	s.t.Helper()
	return int(*figuresOf(s.t, s.calib(append([]string{"passes", "--format", "json"}, args...)...))["verdicts_observed"])
}

func TestAStellaWorkspaceIsUnchanged(t *testing.T) {
	t.Parallel()
	// The first pass is in the store's own file, and the second only in its log.
	script := stellaSchema + insertPass(1) + "PRAGMA wal_checkpoint(TRUNCATE);" + insertPass(2)
	for name, makeStore := range map[string]func(t *testing.T, path string){
		"Stella has quit": func(t *testing.T, path string) {
			check(t, openStore(t, path, script).Close())
		},
		"Stella is running": func(t *testing.T, path string) {
			openStore(t, path, script)
			expectSame(t, "the log has rows", true, readFile(t, path+"-wal") != "")
		},
		"Stella was killed": func(t *testing.T, path string) {
			live := t.TempDir()
			openStore(t, filepath.Join(live, "store.db"), script)
			check(t, os.CopyFS(filepath.Dir(path), os.DirFS(live)))
			check(t, os.Remove(path+"-shm"))
			expectSame(t, "the log has rows", true, readFile(t, path+"-wal") != "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			box, scratch := newSandbox(t), t.TempDir()
			box.env = append(box.env, "TMPDIR="+scratch)
			workspace := box.repository("shop", "commit refs/heads/main\ncommitter dev <dev@example.com> 1 +0000\ndata 5\nstart\n")
			makeStore(t, filepath.Join(workspace, ".stella", "private", "store.db"))
			check(t, os.MkdirAll(box.path(".stella", "sessions", "ses-2"), 0o755))
			check(t, os.WriteFile(box.path(".stella", "sessions", "ses-2.json"), fmt.Appendf(nil, `{"workspace":%q}`, workspace), 0o644))
			check(t, os.WriteFile(box.path(".stella", "sessions", "ses-2", "journal.jsonl"), []byte(`{"type":"event","event":`+stellaPass+"}\n"), 0o644))

			before := treeState(t, box.dir)
			expectSame(t, "verdicts in memory", 3, box.verdictsObserved("shop"))
			expectSame(t, "the home after passes", before, treeState(t, box.dir))

			before = treeState(t, workspace, box.path(".stella"))
			box.calib("ingest", "shop")
			expectSame(t, "verdicts ingested", 3, box.verdictsObserved("--all"))
			expectSame(t, "Stella's files after ingest", before, treeState(t, workspace, box.path(".stella")))

			leftovers, err := os.ReadDir(scratch)
			check(t, err)
			expectSame(t, "temporary files left", 0, len(leftovers))
		})
	}
}

func TestEachRowOfALiveStoreCountsOnce(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	stella := openStore(t, box.path("shop", ".stella", "private", "store.db"), stellaSchema)
	for i, step := range []string{
		insertPass(1),
		insertPass(2),
		"PRAGMA wal_checkpoint(RESTART);" + insertPass(3), // the log starts over, and keeps its size
		"DELETE FROM events;" + insertPass(4),             // what Stella prunes still counts
	} {
		_, err := stella.ExecContext(t.Context(), step)
		check(t, err)
		box.calib("ingest", "shop")
		expectSame(t, step, i+1, box.verdictsObserved("--all"))
	}
}
