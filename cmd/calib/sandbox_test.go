package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// sandbox is a scratch directory that is calib's home and holds its database.
type sandbox struct {
	t   *testing.T
	dir string
	env []string
}

func newSandbox(t *testing.T) *sandbox {
	dir := t.TempDir()
	blank, err := blankSetting()
	check(t, err)
	return &sandbox{t, dir, append(isolation(dir), blank, "PATH="+os.Getenv("PATH"), "CALIB_DB="+filepath.Join(dir, "calib.db"))}
}

func (s *sandbox) path(names ...string) string {
	return filepath.Join(append([]string{s.dir}, names...)...)
}

func (s *sandbox) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), program, args...)
	command.Dir, command.Env = s.dir, s.env
	return command
}

// feed runs a program that must succeed, and returns its standard output.
func (s *sandbox) feed(stdin, program string, args ...string) string {
	s.t.Helper()
	var stderr bytes.Buffer
	command := s.command(program, args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := command.Output()
	if err != nil {
		s.t.Fatalf("%s %q: %v\n%s", program, args, err, &stderr)
	}
	return string(stdout)
}

func (s *sandbox) calib(args ...string) string {
	s.t.Helper()
	r, err := call{args, s.env, s.dir}.send()
	if check(s.t, err); r.Status != 0 {
		s.t.Fatalf("calib %q: exit status %d\n%s", args, r.Status, r.Stderr)
	}
	return r.Stdout
}

// repository makes a repository from a git fast-import stream.
func (s *sandbox) repository(name, history string) string {
	s.t.Helper()
	s.feed("", "git", "init", "-q", name)
	s.feed(history, "git", "-C", name, "fast-import", "--quiet")
	return s.path(name)
}

func (s *sandbox) copyDir(from string) string {
	s.t.Helper()
	to := s.path(filepath.Base(from))
	check(s.t, os.CopyFS(to, os.DirFS(from)))
	return to
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300q", err, text)
	}
	return value
}

// eachCase runs a test in parallel on each folder of testdata/cases/SUITE.
func eachCase(t *testing.T, suite string, test func(box *sandbox, dir string)) {
	t.Parallel()
	root, err := filepath.Abs(filepath.Join(testdata, "cases", suite))
	check(t, err)
	entries, err := os.ReadDir(root)
	check(t, err)
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			test(newSandbox(t), filepath.Join(root, entry.Name()))
		})
	}
}
