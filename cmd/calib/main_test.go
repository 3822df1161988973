package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the scenarios' expected output")

const testdata = "../../testdata"

// TestMain puts the real program on the PATH as "calib".
func TestMain(m *testing.M) {
	switch {
	case filepath.Base(os.Args[0]) == "calib":
		useBlank()
		main()
	case slices.Equal(os.Args[1:], []string{workerArgument}):
		must(work())
	default:
		self, err := os.Executable()
		bin, binErr := os.MkdirTemp("", "calib-bin-")
		must(cmp.Or(err, binErr))
		must(cmp.Or(os.Symlink(self, filepath.Join(bin, "calib")), os.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))))
		must(flag.Set("test.parallel", fmt.Sprint(2*runtime.GOMAXPROCS(0)))) // many tests wait for a lock or a timeout
		m.Run()
		must(errors.Join(stopWorkers(), os.RemoveAll(bin)))
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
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
				Cmds:          map[string]func(*testscript.TestScript, bool, []string){"calib": calib, "capture": capture, "commit": commit, "exits": exits},
			})
		})
	}
}

// isolation keeps a test away from the real home and the user's git settings.
func isolation(home string) []string {
	return []string{
		"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_COUNT=2", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_CONFIG_KEY_1=maintenance.auto", "GIT_CONFIG_VALUE_1=false", // or each commit starts two more processes
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
}

func setUp(env *testscript.Env) error {
	data, err := filepath.Abs(testdata)
	blank, blankErr := blankSetting()
	env.Vars = append(append(env.Vars, isolation(env.WorkDir)...), "TESTDATA="+data, blank)
	return errors.Join(err, blankErr)
}

// calib is "calib ARG...", which runs in a worker. "exec calib" starts the program itself, and can be given standard input.
func calib(ts *testscript.TestScript, neg bool, args []string) {
	if status := runInWorker(ts, args); (status != 0) != neg {
		ts.Fatalf("unexpected exit status %d", status)
	}
}

func runInWorker(ts *testscript.TestScript, args []string) (status int) {
	// A script has no public way to list its variables, or to see what `stdin` gave it.
	script := reflect.ValueOf(ts).Elem()
	if script.FieldByName("stdin").Len() > 0 {
		ts.Fatalf("a worker has no standard input; use exec")
	}
	c := call{Args: args, Dir: ts.MkAbs(".")}
	for _, setting := range script.FieldByName("env").Seq2() {
		c.Env = append(c.Env, setting.String())
	}
	r, err := c.send()
	ts.Check(err)
	fmt.Fprint(ts.Stdout(), r.Stdout)
	fmt.Fprint(ts.Stderr(), r.Stderr)
	return r.Status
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

// exits is "exits STATUS calib ARG..." or "exits STATUS exec PROGRAM ARG...", for a command that must end with that status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	var got string
	switch {
	case !neg && len(args) > 1 && args[1] == "calib":
		got = fmt.Sprint("exit status ", runInWorker(ts, args[2:]))
	case !neg && len(args) > 2 && args[1] == "exec":
		got = fmt.Sprint(ts.Exec(args[2], args[3:]...))
	default:
		ts.Fatalf("usage: exits STATUS calib|exec ARG...")
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want exit status %s", got, args[0])
	}
}
