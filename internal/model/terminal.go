package model

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	terminalCode = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])`)
	// A spinner or a progress bar goes back to the start of its line, and writes over it.
	lineRestart = regexp.MustCompile(`\r|\x1b\[[01]?G`)
)

// onScreen returns the words that a terminal would show of a command's output, on one line.
func onScreen(output string) string {
	var words []string
	for line := range strings.Lines(output) {
		var shown []string
		for _, frame := range lineRestart.Split(line, -1) {
			if fields := strings.Fields(terminalCode.ReplaceAllString(frame, "")); len(fields) > 0 {
				shown = fields
			}
		}
		words = append(words, shown...)
	}
	return strings.Join(words, " ")
}

const longestComplaint = 300

// withComplaint adds the end of the first output that has words in it. A command gives its reason last.
func withComplaint(err error, outputs ...[]byte) error {
	for _, output := range outputs {
		said := []rune(onScreen(string(output)))
		if excess := len(said) - longestComplaint; excess > 0 {
			said = append([]rune("…"), said[excess:]...)
		}
		if strings.ContainsFunc(string(said), unicode.IsLetter) {
			return fmt.Errorf("%w, saying %q", err, string(said))
		}
	}
	return fmt.Errorf("%w, saying nothing", err)
}
