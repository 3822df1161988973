package blame

import (
	"bytes"
	"path"
	"regexp"
	"slices"
)

var (
	// definition is the first line of a method or a nested function, in the languages that indent those.
	definition = regexp.MustCompile(`^(?:(?:pub|export|async|static|public|private|protected|internal|override)\b.*\(|(?:def|fn|func|fun|function) |#?\w+(?:<.*)?\(.*[{(]$|#?\w+\($)`)
	control    = regexp.MustCompile(`^(?:if|for|while|switch|catch|with|return)\b`)
)

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// isAtMargin is true of lines that sit at a function's margin without starting or ending it:
// its opening brace, the end of its parameters, a label or a directive to the preprocessor.
func isAtMargin(line []byte) bool {
	text := bytes.TrimSpace(line)
	isLabel := text[len(text)-1] == ':' && !bytes.ContainsAny(text, " (")
	return text[0] == '{' || text[0] == ')' || line[0] == '#' || isLabel
}

// enclosingFunction finds, by indentation, the lines of code [start, end) of the function that holds a hunk, and its
// first line if that is within reach. For a change outside any function, the range is empty.
func enclosingFunction(lines [][]byte, h hunk) (start, end, header int) {
	if h.oldStart >= len(lines) {
		return h.oldStart, h.oldStart, -1
	}
	depth := indentOf(lines[h.oldStart])
	if h.oldLines() == 0 && h.oldStart > 0 {
		depth = max(depth, indentOf(lines[h.oldStart-1]))
	}
	if depth == 0 {
		return h.oldStart, h.oldStart, -1
	}
	start, header = max(0, h.oldStart-functionLines), -1
	for i := h.oldStart - 1; i >= start && header < 0; i-- {
		if indent := indentOf(lines[i]); indent < depth && !isAtMargin(lines[i]) {
			depth = indent
			if text := bytes.TrimSpace(lines[i]); indent == 0 || definition.Match(text) && !control.Match(text) {
				start, header = i, i
			}
		}
	}
	if header < 0 {
		depth = 0
	}
	for end = h.oldEnd; end < min(len(lines), h.oldEnd+functionLines) && (indentOf(lines[end]) > depth || isAtMargin(lines[end])); {
		end++
	}
	return start, end, header
}

func isIndentCode(file string) bool {
	return slices.Contains([]string{".py", ".yml", ".yaml"}, path.Ext(file))
}

// reindented finds the few lines that moved into or out of a block, among versions with the same code.
// If there are many, or every indented line moved, only the style changed.
func reindented(before, after code) (hunks []hunk) {
	const few = 20
	hasUnmoved := false
	for i := range before.texts {
		if indentOf(before.texts[i]) != indentOf(after.texts[i]) {
			hunks = append(hunks, hunk{i, i + 1, i, i + 1})
		} else if indentOf(before.texts[i]) > 0 {
			hasUnmoved = true
		}
	}
	if len(hunks) > few || !hasUnmoved {
		return nil
	}
	return hunks
}
