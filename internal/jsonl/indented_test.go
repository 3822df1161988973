package jsonl

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func numberedLines(t *testing.T, reader *Reader) (lines []string) {
	t.Helper()
	for _, line := range drain(t, reader) {
		lines = append(lines, fmt.Sprintf("%d %s", line.number, line.text))
	}
	return lines
}

func TestAPrettyPrintedObjectIsOneLine(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for text, want := range map[string][]string{
		"{\r\n\t\"a\": {\r\n\t}\r\n}\r\n\r\n{\n  \"b\": 1\n}": {`1 { "a": { } }`, `6 { "b": 1 }`},
		"[\n  {\n    \"a\": \"" + long + "\"\n  },\n  {}\n]":  {"1 [", `2 { "a": "` + long + `" }`, "5 {}", "6 ]"},
		"{\n{\"a\":1}\n}\n": {"1 {", `2 {"a":1}`, "3 }"},
	} {
		if got := numberedLines(t, NewReader(strings.NewReader(text))); !slices.Equal(got, want) {
			t.Errorf("%.80q: got %.80q", text, got)
		}
	}
}

func TestTheCursorStopsBeforeAnObjectThatIsStillBeingWritten(t *testing.T) {
	const first, second = "{\n  \"a\": 1\n}\n", "{\n  \"b\": 2\n}\n"
	for cut := range len(second) {
		early := NewReader(strings.NewReader(first + second[:cut]))
		numberedLines(t, early)
		later := NewReader(strings.NewReader(first + second))
		if isContinued, err := later.Skip(early.Cursor()); !isContinued || err != nil {
			t.Fatalf("cut at %d: cannot continue (%v)", cut, err)
		}
		if got := numberedLines(t, later); !slices.Equal(got, []string{`4 { "b": 2 }`}) {
			t.Errorf("cut at %d: got %q", cut, got)
		}
	}
}
