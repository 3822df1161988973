package blame

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOnlyCodeTellsVersionsApart(t *testing.T) {
	for _, c := range []struct {
		path, before, after string
		isSame              bool
	}{
		{"a.go", "x := a+b\n", "\n\tx := a + b // sum\r\n", true},
		{"a.c", "f(a, b);\ng();\n", "/* one\n * two */ f(a, /* why */ b);\ng();", true},
		{"a.py", "x = 1\n", "# note\nx = 1  # one\n", true},
		{"a.sql", "SELECT a - b\n", "SELECT a - b -- less\n", true},
		{"a.html", "<p>a</p>\n", "<!-- one\ntwo --><p>a</p>\n", true},
		{"a.go", `get("http://a")`, `get("http://b")`, false},
		{"a.go", `say("\"//a")`, `say("\"//b")`, false},
		{"a.sh", "echo $# a\n", "echo $# b\n", false},
		{"a.js", "glob(src/*.js)\na()\n", "glob(src/*.js)\nb()\n", false},
		{"a.txt", "# a\n", "# b\n", false},
	} {
		before, after := syntaxOf(c.path).parse([]byte(c.before), false), syntaxOf(c.path).parse([]byte(c.after), false)
		if got := slices.Equal(before.hashes, after.hashes); got != c.isSame {
			t.Errorf("%s: %q and %q are the same code: got %t", c.path, c.before, c.after, got)
		}
	}
}

func TestVersionsParseAsEachDoesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\n", "\n", " ", "a", "b;", "/*", "*/", "//", "#", `"`, `\`, "<!--", "-->"}
	text := func() string {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 20_000 {
		s := syntaxOf([]string{"a.c", "a.py", "a.html", "a.txt"}[random.IntN(4)])
		head, tail := text(), text()
		oldText, newText := []byte(head+text()+tail), []byte(head+text()+tail)
		_, got := s.parseVersions(oldText, newText)
		want := s.parse(newText, false)
		if !slices.Equal(got.hashes, want.hashes) || !slices.Equal(got.places, want.places) || !slices.EqualFunc(got.texts, want.texts, slices.Equal) {
			t.Fatalf("%q after %q: got %v, want %v", newText, oldText, got, want)
		}
	}
}
