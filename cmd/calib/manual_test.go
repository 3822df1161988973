package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// fromPublicRepository stands above the one example whose input the tests do not have.
const fromPublicRepository = "<!-- This output is from a public repository, so the tests do not run it. -->\n"

var (
	fencedBlock = regexp.MustCompile("(?ms)^(" + fromPublicRepository + ")?```(\\w*)\n(.*?)^```$")
	// The demo's dates and hashes follow the clock, so a page that shows them says how it was set.
	pageClock = regexp.MustCompile("`CALIB_NOW=([0-9-]+)`")
)

func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md", "../../queries/README.md")
}

// TestManualExamples runs each page's examples, in order, in the repository of a fresh demo.
func TestManualExamples(t *testing.T) {
	for _, page := range manualPages() {
		text := readFile(t, page)
		t.Run(strings.ReplaceAll(strings.TrimPrefix(page[len("../../"):], "docs/"), "/", "-"), func(t *testing.T) {
			t.Parallel()
			shell := sync.OnceValue(func() pageShell { return newPageShell(t, text) })
			for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
				switch isPublic, kind, text := block[1] != "", block[2], block[3]; {
				case isPublic && page == "../../README.md":
				case kind == "console":
					shell().checkSession(text)
				case kind == "crontab":
					shell().checkCrontab(text)
				case kind == "sql":
					if rows := shell().run(`calib sql --format jsonl "$1"`, text); rows == "" {
						t.Errorf("no rows from %s", text)
					}
				case strings.Contains("\n"+text, "\n$ "):
					t.Errorf("this session is not marked as console, so nothing checks it:\n%s", text)
				}
			}
		})
	}
}

// pageShell runs one page's examples, at the time that the page names.
type pageShell struct {
	demoShell
	setClock string
}

func newPageShell(t *testing.T, page string) pageShell {
	s := pageShell{demoShell: demoShell{t, t.TempDir()}}
	if clock := pageClock.FindStringSubmatch(page); clock != nil {
		s.setClock = "export CALIB_NOW=" + clock[1] + "; "
	}
	check(t, os.MkdirAll(filepath.Join(s.home, "demo", "shop"), 0o755))
	s.run(`cd && rm -r demo && mkdir -p go/bin && ln -s "$(command -v calib)" go/bin/ && calib demo demo`, "")
	return s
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
