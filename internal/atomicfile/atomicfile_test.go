//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	var got []string
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
		got = append(got, entry.Name()+"="+string(text))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %.60q, want %q", got, want)
	}
}

func TestReplacesThroughALinkAndKeepsTheMode(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	check(t, errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink("file", link), WriteBytes(link, []byte("new"))))
	expectFiles(t, dir, "file=new", "link=new")
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o600 {
		t.Errorf("the mode is %v, %v", info.Mode(), err)
	}
}

func TestAFailureLeavesNoTrace(t *testing.T) {
	dir, failure := t.TempDir(), errors.New("failed")
	file := filepath.Join(dir, "file")
	check(t, WriteBytes(file, []byte("old")))
	err := Write(file, func(w io.Writer) error {
		fmt.Fprint(w, strings.Repeat("new", 1<<16))
		if text, err := os.ReadFile(file); string(text) != "old" { // as a kill would leave it
			t.Errorf("meanwhile the file holds %.20q, %v", text, err)
		}
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expectFiles(t, dir, "file=old")
}

func TestOnlyTheDraftsOfEndedProcessesAreRemoved(t *testing.T) {
	dir, ended := t.TempDir(), exec.Command("true")
	check(t, ended.Run())
	live := fmt.Sprintf(".calib-%d-A.tmp", os.Getpid())
	for _, name := range []string{live, fmt.Sprintf(".calib-%d-A.tmp", ended.Process.Pid), ".calib-notes.tmp"} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	check(t, WriteBytes(filepath.Join(dir, "file"), []byte("new")))
	expectFiles(t, dir, live+"=", ".calib-notes.tmp=", "file=new")
}
