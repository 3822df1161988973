package render

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Escape("é\x1b[2J\u202e\xff\u009b"), `é\x1b[2J\u202e\xff\u009b`},
		{Clip("ééé", 2), "éé"},
		{Shorten("ééé", 3), "ééé"},
		{Shorten("éééé", 3), "éé…"},
		{Count(1, "fix"), "1 fix"},
		{Count(0, "fix"), "0 fixes"},
		{Count(2, "repository"), "2 repositories"},
		{Round(0), "0.000"},
		{Round(0.0004), "4.0e-04"},
		{Round(-12.34), "-12.3"},
		{ShellQuote("/src/a-b.c"), "/src/a-b.c"},
		{ShellQuote("it's $HOME"), `'it'\''s $HOME'`},
		{ShellQuote(""), "''"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTablesFitTheTerminalAndLoseNoText(t *testing.T) {
	for _, width := range []int{1, 3, 12} {
		var columns []string
		var row Row
		for range width {
			columns, row = append(columns, "text"), append(row, strings.Repeat("word ", 40))
		}
		var out strings.Builder
		if _, err := Write(&out, NewTable(columns, row), Style{Format: Text}); err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(out.String(), "word"); got != 40*width {
			t.Errorf("%d columns: %d words are shown, want %d", width, got, 40*width)
		}
		for line := range strings.SplitSeq(out.String(), "\n") {
			if utf8.RuneCountInString(line) > Width {
				t.Errorf("%d columns: too wide: %q", width, line)
			}
		}
	}
}

func TestAFailureAfterTheFirstRowIsReported(t *testing.T) {
	failure := errors.New("the query broke off")
	table := Table{Columns: []string{"n"}, Rows: func(yield func(Row, error) bool) {
		if yield(Row{int64(1)}, nil) {
			yield(nil, failure)
		}
	}}
	for format := range extensions {
		if _, err := Write(io.Discard, table, Style{Format: format}); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestLongCellsAreWrittenWhole(t *testing.T) {
	const n = pieceBytes + 1
	row := Row{strings.Repeat("é😀\x00", n), []byte(strings.Repeat("\xab", n))}
	blob := strings.Repeat("ab", n)
	for format, want := range map[Format]string{
		JSONL: `{"a":"` + strings.Repeat(`é😀\u0000`, n) + `","b":"` + blob + "\"}\n",
		JSON:  "[\n  " + `{"a":"` + strings.Repeat(`é😀\u0000`, n) + `","b":"` + blob + "\"}\n]\n",
	} {
		var out strings.Builder
		if _, err := Write(&out, NewTable([]string{"a", "b"}, row), Style{Format: format}); err != nil || out.String() != want {
			t.Errorf("%s: got %d bytes, want %d: %.80q, %v", format, out.Len(), len(want), out.String(), err)
		}
	}
}

func TestProseStaysProseInMarkdown(t *testing.T) {
	for sentence, want := range map[string]string{
		"# rae said <b>":         `\# rae said &lt;b&gt;`,
		"1. is a [name](x)":      `1\. is a \[name\](x)`,
		"run `a_b *` for @rae":   "run `a_b *` for @&#8288;rae",
		"a` <b> from a@b.c":      "a` <b> from a@b.c`",
		"two\n\n- lines, 1.5% |": `two\\n\\n- lines, 1.5% \|`,
	} {
		if got := MarkdownProse(sentence); got != want {
			t.Errorf("%q: got %q, want %q", sentence, got, want)
		}
	}
}
