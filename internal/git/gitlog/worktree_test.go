package gitlog

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestListAgreesWithGit(t *testing.T) {
	dir, home := t.TempDir(), t.TempDir()
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1"} {
		t.Setenv(name, value)
	}
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...).Output()
		if err != nil {
			t.Fatalf("git %v: %v", args, err)
		}
		return string(out)
	}
	write := func(file, text string) {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range []string{"a.log", "keep.log", "b.txt", "#x", "!x", "sp ace", "{a,b}", "a/x.log", "a/keep.log", "a/b.txt", "a/build", "a/b/c.txt", "a/b/x.log",
		"a/b/a/b/d.txt", "a/z/b/c.txt", "build/out.txt", "build/keep.log", "build/tracked.txt", "build/sub/deep.txt", "src/build/gen.txt", "src/a/b.txt", "src/m1.c", "é/été.txt"} {
		write(filepath.Join(dir, file), file)
	}
	git("init", "-q")
	git("add", "build/tracked.txt", "a/x.log")
	git("commit", "-q", "-m", "start")

	// Each case is the text of these files, where | breaks a line.
	places := []string{filepath.Join(dir, ".gitignore"), filepath.Join(dir, "a", ".gitignore"), filepath.Join(dir, ".git", "info", "exclude"), filepath.Join(home, "git", "ignore")}
	for _, c := range [][4]string{
		{}, {"*.log|!keep.log"}, {"!keep.log|*.log"}, {"build/"}, {"build"}, {"/build"}, {"build/|!build/keep.log"}, {"build/*|!build/keep.log"},
		{"*|!*/|!*.txt"}, {"*|!*/"}, {"/*|!/a|/a/*|!/a/b"}, {"*.log|!a/"}, {"*.txt|!a"}, {"*.txt|!/a/b"}, {"*/"}, {"/*/"}, {"a/*/"},
		{"**/b"}, {"**/b/c.txt"}, {"**/a/b/d.txt"}, {"a/**"}, {"a/**|!a/keep.log"}, {"a/**|!a/**/|!*.txt"}, {"a/**/c.txt"}, {"a/**/b/"}, {"a/build/**"}, {"a/**/"}, {"**"}, {"**/"},
		{"a**"}, {"**.log"}, {"a/**.txt"}, {"a/b"}, {"a/*.txt"}, {"?.log|?.txt"}, {"[!a].txt"}, {"[^a].txt"}, {"m[[:digit:]].c"}, {"[a-c].*"}, {"[a"}, {"{a,b}"}, {"*.{log,txt}"},
		{`#x|\!x`}, {`\#x`}, {`sp\ ace`}, {"a.log  "}, {" a.log"}, {"a.log\t"}, {"*.log\r|!keep.log\r"}, {"\uFEFF*.log"}, {"!|/"}, {"é/"}, {"./a.log"}, {"a//b"},
		{"*.log", "!keep.log"}, {"a/", "!keep.log"}, {"", "/b.txt"}, {"", "b/"}, {"", "b/c.txt"}, {"", "*"}, {"", "*|!.gitignore"}, {"b", "!/b"}, {"", "a"}, {"", "**/b/*.txt"},
		{"!a.log", "", "*.log"}, {"", "", "!keep.log", "*.log"},
	} {
		for i, text := range c {
			write(places[i], strings.ReplaceAll(text, "|", "\n")+"\n")
		}
		want := strings.FieldsFunc(git("ls-files", "-z", "-co", "--exclude-standard"), func(r rune) bool { return r == 0 })
		tree, err := OpenWorkTree(dir)
		if err != nil {
			t.Fatal(err)
		}
		got, err := tree.List(t.Context())
		tree.Close()
		without := func(all, some []string) []string {
			return slices.DeleteFunc(slices.Clone(all), func(file string) bool { return slices.Contains(some, file) })
		}
		if extra, missing := without(got, want), without(want, got); err != nil || len(extra)+len(missing) > 0 {
			t.Errorf("%q: extra %q, missing %q, error %v", c, extra, missing, err)
		}
	}
}
