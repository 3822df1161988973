package model

import (
	"errors"
	"strings"
	"testing"
)

func TestComplaintIsTheEndOfWhatWasOnScreen(t *testing.T) {
	spinner := strings.Repeat("\x1b[?25l\x1b[1G⠋ \x1b[K\x1b[?25h", 50)
	for _, c := range []struct{ stderr, stdout, want string }{
		{spinner + "\x1b[1G\x1b[31mError:\x1b[0m no memory\n", "half an answer", `saying "Error: no memory"`},
		{"pulling 10%\rpulling 90%\r\nno disk\r\n", "", `saying "pulling 90% no disk"`},
		{"\x1b]0;title\a" + spinner, "Log in first.", `saying "Log in first."`},
		{strings.Repeat("loading\n", 1000) + "bad key", "", `loading bad key"`},
		{spinner, "", "saying nothing"},
	} {
		got := withComplaint(errors.New("it failed"), []byte(c.stderr), []byte(c.stdout)).Error()
		if !strings.HasSuffix(got, c.want) || len(got) > 2*longestComplaint {
			t.Errorf("got %s, want it to end in %s", got, c.want)
		}
	}
}
