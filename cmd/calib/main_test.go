package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the scenarios' expected output")

const testdata = "../../testdata"

// TestMain puts the real program on the PATH as "calib".
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"calib": mainWithBlank})
}

// TestScenarios runs each file under testdata/scenarios in a fresh directory, which is also its home.
func TestScenarios(t *testing.T) {
	subjects, err := filepath.Glob(filepath.Join(testdata, "scenarios", "*"))
	if err != nil || len(subjects) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, dir := range subjects {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:           dir,
				UpdateScripts: *update,
				Setup:         setUp,
				Cmds:          map[string]func(*testscript.TestScript, bool, []string){"capture": capture, "commit": commit, "exits": exits},
			})
		})
	}
}

// isolation keeps a test away from the real home and the user's git settings.
func isolation(home string) []string {
	return []string{
		"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
}

func setUp(env *testscript.Env) error {
	data, err := filepath.Abs(testdata)
	blank, blankErr := blankSetting()
	env.Vars = append(append(env.Vars, isolation(env.WorkDir)...), "TESTDATA="+data, blank)
	return errors.Join(err, blankErr)
}

// capture is "capture VAR REGEXP". It sets the variable to the first group of a match in the last command's output.
func capture(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: capture VAR REGEXP")
	}
	pattern, err := regexp.Compile("(?m)" + args[1])
	ts.Check(err)
	match := pattern.FindStringSubmatch(ts.ReadFile("stdout"))
	if len(match) < 2 {
		ts.Fatalf("no group of %#q matches in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// commit is "commit REPO DATE MESSAGE [FILE...]". It appends a line to each file, commits all that
// has changed in REPO, which it creates if need be, and sets $SHA. A \n in the message breaks the line.
func commit(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 3 {
		ts.Fatalf("usage: commit REPO DATE MESSAGE [FILE...]")
	}
	repo, date, message := args[0], args[1], strings.ReplaceAll(args[2], `\n`, "\n")
	if !strings.Contains(date, "T") {
		date += "T12:00:00Z"
	}
	if _, err := os.Stat(ts.MkAbs(filepath.Join(repo, ".git"))); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", repo))
	}
	for _, name := range args[3:] {
		path := ts.MkAbs(filepath.Join(repo, name))
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
		before, _ := os.ReadFile(path)
		ts.Check(os.WriteFile(path, fmt.Appendf(before, "%s at %s\n", name, date), 0o644))
	}
	ts.Check(ts.Exec("git", "-C", repo, "add", "-A"))
	ts.Check(ts.Exec("env", "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date, "git", "-C", repo, "commit", "-q", "--allow-empty", "-m", message))
	ts.Check(ts.Exec("git", "-C", repo, "rev-parse", "HEAD"))
	ts.Setenv("SHA", strings.TrimSpace(ts.ReadFile("stdout")))
}

// exits is "exits STATUS PROGRAM ARG...". It is exec for a program that must end with that status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
