package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// fromPublicRepository stands above the one example whose input the tests do not have.
const fromPublicRepository = "<!-- This output is from a public repository, so the tests do not run it. -->\n"

var (
	fencedBlock = regexp.MustCompile("(?ms)^(" + fromPublicRepository + ")?```(\\w*)\n(.*?)^```$")
	// The demo's dates and hashes follow the clock, so a page that shows them says how it was set.
	pageClock = regexp.MustCompile("`CALIB_NOW=[0-9-]+`")
)

func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md", "../../queries/README.md")
}

// TestManualExamples runs each page's examples, in order, in the repository of a fresh demo.
func TestManualExamples(t *testing.T) {
	t.Parallel()
	byClock := map[string][]string{}
	for _, page := range manualPages() {
		clock := strings.Trim(pageClock.FindString(readFile(t, page)), "`")
		byClock[clock] = append(byClock[clock], page)
	}
	for clock, pages := range byClock {
		t.Run(cmp.Or(clock, "today"), func(t *testing.T) {
			t.Parallel()
			// A database holds its sources' paths, so the pages take turns in one home, each with a copy of it as the demo left it.
			shell, pristine := newPageShell(t, clock), filepath.Join(t.TempDir(), "home")
			shell.run(`cp -a "$HOME" "$1"`, pristine)
			for _, page := range pages {
				t.Run(strings.ReplaceAll(strings.TrimPrefix(page[len("../../"):], "docs/"), "/", "-"), func(t *testing.T) {
					shell := pageShell{demoShell{t, shell.home}, shell.setClock}
					check(t, errors.Join(os.RemoveAll(shell.home), exec.Command("cp", "-a", pristine, shell.home).Run()))
					shell.checkPage(page)
				})
			}
		})
	}
}

// pageShell runs one page's examples, at the time that the page names.
type pageShell struct {
	demoShell
	setClock string
}

func newPageShell(t *testing.T, clock string) pageShell {
	s := pageShell{demoShell{t, t.TempDir()}, "export " + cmp.Or(clock, "HOME") + "; "}
	check(t, os.MkdirAll(filepath.Join(s.home, "demo", "shop"), 0o755))
	s.run(`cd && rm -r demo && mkdir -p go/bin && ln -s "$(command -v calib)" go/bin/ && calib demo demo`, "")
	return s
}

func (s pageShell) checkPage(page string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(readFile(s.t, page), -1) {
		switch isPublic, kind, text := block[1] != "", block[2], block[3]; {
		case isPublic && page == "../../README.md":
		case kind == "console":
			s.checkSession(text)
		case kind == "crontab":
			s.checkCrontab(text)
		case kind == "sql":
			if rows := s.run(`calib sql --format jsonl "$1"`, text); rows == "" {
				s.t.Errorf("no rows from %s", text)
			}
		case strings.Contains("\n"+text, "\n$ "):
			s.t.Errorf("this session is not marked as console, so nothing checks it:\n%s", text)
		}
	}
}

func (s pageShell) run(script, argument string) string {
	s.t.Helper()
	return s.demoShell.run(s.setClock+script, argument)
}

// checkSession runs each command after a "$ ", which must print what is shown below it. A line of "..." skips some.
func (s pageShell) checkSession(session string) {
	examples := strings.Split("\n"+session, "\n$ ")
	if examples[0] != "" {
		s.t.Errorf("no command printed %s", examples[0])
	}
	for _, example := range examples[1:] {
		command, shown, _ := strings.Cut(example, "\n")
		out := s.run(command, "")
		rest := out
		for part := range strings.SplitSeq(shown, "\n...\n") {
			var isPrinted bool
			if _, rest, isPrinted = strings.Cut(rest, part); !isPrinted {
				s.t.Errorf("%s printed\n%s\nand not\n%s", command, out, part)
				break
			}
		}
	}
}

func (s pageShell) checkCrontab(line string) {
	const timeFields = 5
	if out := s.run("exec 2>&1; "+strings.SplitN(line, " ", timeFields+1)[timeFields], ""); out != "" {
		s.t.Errorf("cron would mail %q", out)
	}
	s.run(`grep -q quality-gate "$HOME/scores.csv"`, "")
}

// demoShell runs commands as a user who has installed calib and followed the demo's advice.
type demoShell struct {
	t    *testing.T
	home string
}

func (s demoShell) run(script, argument string) string {
	s.t.Helper()
	if strings.Contains(script, "sqlite3") {
		needSQLiteShell(s.t)
	}
	command := exec.Command("sh", "-c", script, "sh", argument)
	command.Dir = filepath.Join(s.home, "demo", "shop")
	command.Env = append(isolation(s.home), "PATH="+os.Getenv("PATH"), "TMPDIR="+s.home, "CALIB_DB="+filepath.Join(s.home, "demo", "calib.db"))
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s%s", script, err, out, &stderr)
	}
	return string(out)
}

var link = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)

// asAnchors spells headings as links do.
var asAnchors = strings.NewReplacer(" ", "-", "`", "", ",", "")

func TestManualLinksLeadSomewhere(t *testing.T) {
	for _, page := range manualPages() {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := asAnchors.Replace(strings.ToLower(readFile(t, filepath.Join(filepath.Dir(page), match[1]))))
			if match[2] != "" && !strings.Contains(target, "#-"+match[2]+"\n") {
				t.Errorf("%s links to a heading that %s lacks: %s", page, match[1], match[2])
			}
		}
	}
}
