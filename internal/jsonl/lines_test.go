package jsonl

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

type numberedText struct {
	number int64
	text   string
	isTail bool
}

// splitPlainly is the oracle: it holds the whole text and splits it.
func splitPlainly(text string) (lines []numberedText) {
	pieces := strings.Split(text, "\n")
	for i, piece := range pieces {
		if piece = strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(piece, "\x00"), "\uFEFF")); piece != "" {
			lines = append(lines, numberedText{int64(i + 1), piece, i == len(pieces)-1})
		}
	}
	return lines
}

func drain(t *testing.T, reader *Reader) (lines []numberedText) {
	t.Helper()
	for {
		line, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return lines
		} else if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, numberedText{line.Number, string(line.Text), line.IsTail})
	}
}

// saved gives a file's bytes. Its byte-order mark keeps the text's own first bytes from passing for one.
func saved(text string, isUTF16 bool) string {
	if !isUTF16 {
		return "\uFEFF" + text
	}
	file := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		file = append(file, byte(unit), byte(unit>>8))
	}
	return string(file)
}

// FuzzReader reads a file that is cut at any byte, then the whole of it from the cursor.
func FuzzReader(f *testing.F) {
	f.Add("{}\n\n {\"a\":1}\r\n{\"b\"", uint(9), uint8(0), false)
	f.Add("a\n\uFEFFb\n😀\nc\n", uint(15), uint8(0), true)
	f.Add("first\nsecond\nthird", uint(bufferSize+3), uint8(1), false)
	f.Add("first\nsecond\n", uint(bufferSize+5), uint8(6), false)
	f.Add("\xff\xfe\n\x00\n", uint(7), uint8(0), false)
	f.Fuzz(func(t *testing.T, text string, cut uint, shortOfBuffer uint8, isUTF16 bool) {
		if slices.ContainsFunc(splitPlainly(text), func(line numberedText) bool { return line.text == "{" }) {
			t.Skip("the oracle does not join a pretty-printed object")
		}
		if shortOfBuffer > 0 && shortOfBuffer < 16 {
			text = strings.Repeat("x", bufferSize-int(shortOfBuffer)) + text
		}
		isUTF16 = isUTF16 && utf8.ValidString(text)
		file, want := saved(text, isUTF16), splitPlainly(text)

		early := NewReader(strings.NewReader(file[:cut%uint(len(file)+1)]))
		got := slices.DeleteFunc(drain(t, early), func(line numberedText) bool { return line.isTail })
		cursor := early.Cursor()
		late := NewReader(strings.NewReader(file))
		if isContinued, err := late.Skip(cursor); !isContinued || err != nil {
			t.Fatalf("a file that only grew was not continued from %+v: %v", cursor, err)
		}
		if got = append(got, drain(t, late)...); !slices.Equal(got, want) {
			t.Fatalf("got %.80v, want %.80v", got, want)
		}
		if got, want := late.Cursor().Offset, int64(strings.LastIndexByte(text, '\n')+1); got != want {
			t.Fatalf("the cursor is at %d, and the last newline ends at %d", got, want)
		}

		if cursor.Offset > 0 {
			edited := []byte(text)
			edited[cut%uint(cursor.Offset)] ^= 1
			if isContinued, err := NewReader(strings.NewReader(saved(string(edited), false))).Skip(cursor); isContinued || err != nil {
				t.Fatalf("an edit before the cursor went unnoticed: %v", err)
			}
		}
	})
}
