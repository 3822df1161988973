package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var exampleBlock = regexp.MustCompile("(?ms)^```(console|crontab|sql)\n(.*?)^```$")

// TestManualExamples runs each page's examples, in order, in the repository of a fresh demo.
func TestManualExamples(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		blocks := exampleBlock.FindAllStringSubmatch(readFile(t, page), -1)
		if len(blocks) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			shell := newDemoShell(t)
			for _, block := range blocks {
				switch kind, text := block[1], block[2]; kind {
				case "sql":
					if rows := shell.run(`calib sql --format jsonl "$1"`, text); rows == "" {
						t.Errorf("no rows from %s", text)
					}
				case "crontab":
					const timeFields = 5
					if out := shell.run("exec 2>&1; "+strings.SplitN(text, " ", timeFields+1)[timeFields], ""); out != "" {
						t.Errorf("cron would mail %q", out)
					}
					shell.run(`grep -q quality-gate "$HOME/scores.csv"`, "")
				default:
					for _, example := range strings.Split("\n"+text, "\n$ ")[1:] {
						command, shown, _ := strings.Cut(example, "\n")
						if out := shell.run(command, ""); !strings.Contains(out, shown) {
							t.Errorf("%s printed\n%s\nand not\n%s", command, out, shown)
						}
					}
				}
			}
		})
	}
}

// demoShell runs commands as a user who has installed calib and followed the demo's advice.
type demoShell struct {
	t    *testing.T
	home string
}

func newDemoShell(t *testing.T) demoShell {
	s := demoShell{t, t.TempDir()}
	check(t, os.MkdirAll(filepath.Join(s.home, "demo", "shop"), 0o755))
	s.run(`cd && rm -r demo && mkdir -p go/bin && ln -s "$(command -v calib)" go/bin/ && calib demo demo`, "")
	return s
}

func (s demoShell) run(script, argument string) string {
	s.t.Helper()
	if strings.HasPrefix(script, "sqlite3") {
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

var link = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := strings.ReplaceAll(strings.ToLower(readFile(t, filepath.Join(filepath.Dir(page), match[1]))), " ", "-")
			if match[2] != "" && !strings.Contains(target, "#-"+match[2]+"\n") {
				t.Errorf("%s links to a heading that %s lacks: %s", page, match[1], match[2])
			}
		}
	}
}
