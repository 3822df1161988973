package jsonl

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
)

func TestResumeNoticesAnEditInAnyBlock(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		text := append([]byte(mark), bytes.Repeat([]byte("{\"a\":\"0123456789\"}\n"), 150_000)...)
		whole := NewReader(bytes.NewReader(text))
		for _, err := whole.Next(); !errors.Is(err, io.EOF); _, err = whole.Next() {
		}
		resume := func(text []byte) *Reader {
			reader, err := Resume(t.Context(), bytes.NewReader(text), whole.Cursor())
			if err != nil {
				t.Fatal(err)
			}
			return reader
		}
		grown := resume(slices.Concat(text, []byte("{}\n")))
		if grown == nil {
			t.Fatal("a file that only grew was taken for edited")
		}
		if line, err := grown.Next(); err != nil || line.Number != 150_001 || string(line.Text) != "{}" {
			t.Errorf("the next line is %+v (%v)", line, err)
		}
		if resume(text[:len(text)-1]) != nil {
			t.Error("a truncation was missed")
		}
		for at := len(text) - 1; at > len(mark); at -= 300_000 {
			edited := slices.Clone(text)
			edited[at]++
			if resume(edited) != nil {
				t.Errorf("an edit at byte %d was missed", at)
			}
		}
	}
}
