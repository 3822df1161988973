package pathglob

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func concat(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range 1 + r.IntN(most) {
		text.WriteString(pick(r, pieces...))
	}
	return text.String()
}

func randomPath(r *rand.Rand, longestName int, pieces ...string) string {
	var names []string
	for depth := 1 + r.IntN(3); len(names) < depth; {
		if name := concat(r, longestName, pieces...); name != "." && name != ".." {
			names = append(names, name)
		}
	}
	return strings.Join(names, "/")
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		glob         Glob
		hits, misses string
	}{
		{"*.log", "a.log .log", "logs/a.log a.LOG a.log.1"},
		{"**/*.log", "a.log x/y/a.log", "a.log/b"},
		{"runs/bench-*/", "runs/bench-1/a runs/bench-1/x/y", "runs/bench-1 runs/tune-1/a x/runs/bench-1/a"},
		{"docs/**", "docs/a docs/x/a", "docs docs2/a"},
		{"*.{bak,orig}", "a.bak a.orig", "a.rej"},
		{"caf\u00e9/*", "caf\u00e9/a cafe\u0301/a", "cafe/a"},
		{"cafe\u0301/*", "caf\u00e9/a cafe\u0301/a", "cafe/a"},
		{`a\[1\].md`, "a[1].md", "a1.md"},
	} {
		for files, want := range map[string]bool{c.hits: true, c.misses: false} {
			for file := range strings.FieldsSeq(files) {
				if c.glob.Matches(file) != want {
					t.Errorf("%s matches %s: want %t", c.glob, file, want)
				}
			}
		}
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for fault, globs := range map[string][]Glob{
		"is empty":        {""},
		"reaches outside": {"..", "../x", "a/../../x", "/etc/*", "~/x", `C:\x`, "{..,a}/x", "{a,..}/x"},
		"backslash":       {`logs\*.log`},
		"./ or //":        {"./a", "a//b", "a/."},
		"control":         {"a\nb", " a", "a "},
		"negated":         {"!a"},
		"not closed":      {"a[", "{a,b"},
		"past the limits": {"**/a/**/b/**/c/**/d/**/e", Glob(strings.Repeat("{a,b}", 9))},
	} {
		for _, glob := range globs {
			if err := glob.Check(); err == nil || !strings.Contains(err.Error(), fault) {
				t.Errorf("%q: got %v, want %q", glob, err, fault)
			}
		}
	}
}

// A keep rule whose match were sieved out would let a deletion rule take the file.
func TestSieveExcludesNoMatch(t *testing.T) {
	r, matches := rand.New(rand.NewPCG(1, 1)), 0
	for range 20_000 {
		glob := Glob(concat(r, 6, "a", "b", "é", "e\u0301", "/", "/", "*", "**", "**/", "/**", "?", "[ab]", "[!a]", `[\]a]`, "[{]", "{a,b}", "{,a/}", "{a,{b,**}}", `\{`, "{", "}", "[", "]", ","))
		if glob.Check() != nil {
			continue
		}
		prefix, needle := glob.Sieve()
		for range 30 {
			if file := randomPath(r, 2, "a", "a", "b", "b", "é", "e\u0301", "]", "{", ","); glob.Matches(file) {
				if matches++; !strings.HasPrefix(file, prefix) || !strings.Contains(file, needle) {
					t.Fatalf("%s matches %s, but its sieve is %q and %q", glob, file, prefix, needle)
				}
			}
		}
	}
	if matches < 5000 {
		t.Errorf("only %d matches were tried", matches)
	}
}

func TestQuoteMakesASoundGlobForAnyPath(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	files := []string{"~/a", "C:/a", `C:\a`, "a,..", "{..}", strings.Repeat("a,", 20), strings.Repeat("{a}", 20)}
	for range 20_000 {
		files = append(files, randomPath(r, 4, "a", "C", "é", "\u0301", ".", "..", " ", "\u00a0", "\t", "\n", "\xff", "\u202e", "*", "?", "[", "]", "{", "}", ",", `\`, "!", "~", ":"))
	}
	for _, file := range files {
		glob := Quote(file)
		if err := glob.Check(); err != nil || !glob.Matches(file) || glob.Matches(file+"x") {
			t.Fatalf("%q is quoted as %q, which must match just that: %v", file, glob, err)
		}
	}
}
