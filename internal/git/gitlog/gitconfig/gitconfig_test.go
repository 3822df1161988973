package gitconfig

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// listedByGit runs `git config --list`. Before 2.45, git turned a tab inside a value into a space.
func listedByGit(dir string, args ...string) (config Config, err error) {
	out, err := exec.Command("git", append([]string{"-C", dir, "config", "--list", "-z"}, args...)...).Output()
	for entry := range strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }) {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		config = append(config, Entry{key, value})
	}
	return config, err
}

func (c Config) text() (text string) {
	for _, entry := range c {
		text += entry.Key + "=" + strings.ReplaceAll(entry.Value, "\t", " ") + "|"
	}
	return text
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestSyntaxIsThatOfGit(t *testing.T) {
	starts := []string{"[core]\n", "\uFEFF[core]", "[Branch.Main] ", "[a \"\"]\r\n", "[a \"B\\\"\\c\xe9]\"]\n", "# note\n[a-b.c \"d\"]", ""}
	parts := []string{"\n", "\r\n", "\nKey-1 = ", "\nkey=", "\n\tflag\n", " ", "\t", "word", "\xe9", "\" a;b \"", "\"\"", "\"", "\\\n", "\\n", "\\\\", "\\", "#x", ";", "=", "\n[b]"}
	path := filepath.Join(t.TempDir(), "config")
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	const cases = 400
	for range cases {
		text := starts[random.IntN(len(starts))] + "k = "
		for range random.IntN(9) {
			text += parts[random.IntN(len(parts))]
		}
		write(t, path, text)
		want, gitErr := listedByGit(".", "--file", path)
		got, err := ReadFile(path)
		if (err == nil) != (gitErr == nil) || err == nil && got.text() != want.text() {
			t.Errorf("%q: got %q, %v; git has %q, %v", text, got.text(), err, want.text(), gitErr)
		} else if err == nil {
			accepted++
		}
	}
	if accepted < cases/4 || accepted == cases {
		t.Errorf("%d of %d files were valid, so one side is untested", accepted, cases)
	}
}

func TestIncludesAreThoseOfGit(t *testing.T) {
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": "", "GIT_CONFIG_SYSTEM": filepath.Join(home, "more"), "GIT_CONFIG_NOSYSTEM": "0",
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "URL.Base.insteadOf", "GIT_CONFIG_VALUE_0": "b:",
	} {
		t.Setenv(name, value)
	}
	dir := filepath.Join(home, "Work", "shop")
	if err := exec.Command("git", "init", "-q", "-b", "topic/a", dir).Run(); err != nil {
		t.Fatal(err)
	}
	repo := Repository{GitDir: dir + "/.git", Branch: "topic/a", Files: []string{dir + "/.git/config"}}
	write(t, repo.Files[0], "[include]\npath = ../../../more\npath = absent\n[remote \"origin\"]\nurl = https://example.com/team/shop\n")
	write(t, filepath.Join(home, "more"), "[a]\nb = included\n")
	for _, condition := range []string{
		"gitdir:~/Work/", "gitdir:~/work/", "gitdir/i:~/work/", "gitdir:./Work/*/.git", "gitdir:shop/", "gitdir:shop", "gitdir:shop/.git/", "gitdir:/",
		"onbranch:topic/", "onbranch:topic", "onbranch:*", "onbranch:topic/a", "unknown:x",
		"hasconfig:remote.*.url:https://example.com/**", "hasconfig:remote.*.url:https://example.com/*",
	} {
		write(t, filepath.Join(home, ".gitconfig"), "[includeIf \""+condition+"\"]\npath = ~/more\n[a]\nb = own\n")
		want, gitErr := listedByGit(dir)
		if got, err := Load(repo); err != nil || gitErr != nil || got.text() != want.text() {
			t.Errorf("%s: got %q, %v; git has %q, %v", condition, got.text(), err, want.text(), gitErr)
		}
	}
	for text, want := range map[string]string{"[include]\npath = more\n": "more includes itself", "[a]\n\nb = \"c\n": "more:3: "} {
		write(t, filepath.Join(home, "more"), text)
		if _, err := Load(repo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
