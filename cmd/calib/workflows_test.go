package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// job is a runner of GitHub Actions, in whose checkout the manual's workflows can run. Its `gh` logs what it is asked to send.
type job struct{ *sandbox }

const loggingGh = `#!/bin/sh
echo "$@" >> "$HOME/sent"
for argument; do case $argument in *.md) cat "${argument#body=@}" >> "$HOME/sent" ;; esac; done
`

func newJob(t *testing.T, now string) job {
	j := job{newSandbox(t)}
	j.repository("shop", j.feed(readFile(t, testdata, "record.awk"), "awk", "-f", "/dev/stdin"))
	check(t, os.Mkdir(j.path("bin"), 0o755))
	check(t, os.WriteFile(j.path("bin", "gh"), []byte(loggingGh), 0o755))
	check(t, os.WriteFile(j.path("event.json"), []byte(`{"repository": {"default_branch": "main"}}`), 0o644))
	j.env = append(j.env, "PATH="+j.path("bin")+":"+os.Getenv("PATH"), "CALIB_NOW="+now, "CALIB_OFFLINE=1", "RUNNER_TEMP="+j.dir, "PULL=900", "HEAD_SHA=abc",
		"GITHUB_REPOSITORY=acme/shop", "GITHUB_WORKSPACE="+j.path("work"), "GITHUB_EVENT_PATH="+j.path("event.json"))
	return j
}

// run checks a ref out as actions/checkout does, runs the workflow's own scripts, and returns what they sent.
func (j job) run(workflow, ref string) (sent string) {
	var parsed struct {
		Jobs map[string]struct {
			Steps []struct {
				Name, Uses, Run string
				With            map[string]string
			}
		}
	}
	check(j.t, yaml.Unmarshal([]byte(readFile(j.t, "../../docs/workflows", workflow)), &parsed))
	for _, only := range parsed.Jobs {
		for _, step := range only.Steps {
			if strings.HasPrefix(step.Uses, "actions/checkout@") {
				depth := map[bool]string{false: "--depth 1"}[step.With["fetch-depth"] == "0"]
				j.feed("", "sh", "-ec", fmt.Sprintf(`rm -rf work sent; git init -q work; cd work; git remote add origin https://github.com/acme/shop
					git fetch -q %s "file://$HOME/shop" '+refs/heads/*:refs/remotes/origin/*' %s:refs/remotes/wanted; git checkout -q --detach wanted`, depth, ref))
			} else if step.Run != "" && step.Name != "Install" {
				j.feed("", "bash", "-ec", "cd work\n"+step.Run)
			}
		}
	}
	return readFile(j.t, j.path("sent"))
}

func TestTheCheckWorkflowApprovesOnlyWhatPasses(t *testing.T) {
	t.Parallel()
	j := newJob(t, "2026-12-01")
	for lines, want := range map[int][2]string{4: {"event=APPROVE -f commit_id=abc", "may be merged unseen"}, 400: {"pr comment 900", "needs review"}} {
		j.feed("", "sh", "-ec", fmt.Sprintf(`cd shop; git checkout -qf --detach main; seq %d > src/new.py; git add -A; git commit -qm Add; tip=$(git rev-parse HEAD)
			git checkout -q --detach main; git merge -q --no-ff -m Merge "$tip"; git update-ref refs/pull/900/merge HEAD`, lines))
		if sent := j.run("calib-check.yml", "refs/pull/900/merge"); !strings.Contains(sent, want[0]) || !strings.Contains(sent, want[1]) || strings.Contains(sent, "APPROVE") != (lines == 4) {
			t.Errorf("for %d lines it sent:\n%s", lines, sent)
		}
	}
}

func TestTheDigestWorkflowSendsTheWeeksRepairs(t *testing.T) {
	t.Parallel()
	j := newJob(t, "2026-10-19")
	sent := j.run("calib-digest.yml", "refs/heads/main")
	if !strings.HasPrefix(sent, "issue create") || !strings.Contains(sent, "[#286](https://github.com/acme/shop/pull/286)") || strings.Contains(sent, "#280") {
		t.Errorf("it sent:\n%s", sent)
	}
	if page := readFile(t, j.path("work", "calib-report.html")); !strings.Contains(page, "#280") {
		t.Error("the report lacks the earlier failures")
	}
}
