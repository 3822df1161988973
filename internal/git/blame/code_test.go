package blame

import (
	"slices"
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
