package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// labelledHistory makes a repository in which each change is repaired at once, and labels only the plain fixes as faults.
func labelledHistory(t *testing.T, dir string) (labels string) {
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		output, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(output))
	}
	commit := func(message, path, text string) string {
		if err := os.WriteFile(filepath.Join(dir, path), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		git("add", path)
		git("commit", "-qm", message)
		return git("rev-parse", "HEAD")
	}
	git("init", "-q")
	commit("Start "+dir, "till.go", "open()\n")
	for i := range 8 {
		path, title, word := fmt.Sprintf("rate%d.go", i), "fix: correct the rate", fault
		if i%2 == 0 {
			title, word = "fix: improve the rate", "no fault"
		}
		change := commit("Add a rate", path, "rate := 1\n")
		labels += fmt.Sprintf("%s,%s,%s,%s\n", dir, change, commit(title, path, "rate := 2\n"), word)
	}
	return labels
}

func labelsFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "labels.csv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

const header = "repo,change,repair,label\n"

func TestEachRepositoryIsMeasuredUnderTheLabelsOfTheOthers(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	repos := []string{t.TempDir(), t.TempDir()}
	first, second := labelledHistory(t, repos[0]), labelledHistory(t, repos[1])
	opposite := strings.NewReplacer("no fault", fault, fault, "no fault").Replace(second)
	for labels, want := range map[string]string{
		first + second:   `(?s)\nall +16 +0.500 +8 +1.000 +1.000 +1.000\n.* -[1-9]\.\d+ \* says_polish`,
		first + opposite: `\nall +16 +0.500 +8 +0.000 +0.000 +0.000\n`,
	} {
		var out strings.Builder
		if err := (command{Repositories: repos, Labels: labelsFile(t, header+labels)}).run(t.Context(), &out); err != nil {
			t.Fatal(err)
		}
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("no match for %#q in:\n%s", want, &out)
		}
	}
}

func TestFaultyLabelsAreRefused(t *testing.T) {
	hashes := strings.Repeat(","+strings.Repeat("a", 40), 2)
	for text, want := range map[string]string{
		"repo,repair,change,label\n":             "labels.csv:1: the first line must start with",
		header + "\nshop,abc1234,abc1235,fault":  "labels.csv:3: give the change and the repair as whole hashes",
		header + "shop" + hashes + ",bystanders": `labels.csv:2: "bystanders" is no label`,
	} {
		if _, err := readLabels(labelsFile(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheShippedLabelsCanBeRead(t *testing.T) {
	if all, err := readLabels("../../testdata/blames/labels.csv"); err != nil || len(all) < 1000 {
		t.Errorf("read %d labels: %v", len(all), err)
	}
}
