package jsonl

import "strings"

// nonNumbers are what Python writes for floats that JSON lacks, each with valid JSON of the same length.
var nonNumbers = map[byte][2]string{'N': {"NaN", `"" `}, 'I': {"Infinity", "9e999999"}}

// AllowNaN makes Python's JSON valid without moving anything in it: NaN becomes empty text, and Infinity a number too large for a float.
func AllowNaN(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	mended, inString := []byte(text), false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == 'N' || c == 'I') && strings.HasPrefix(text[i:], nonNumbers[c][0]):
			copy(mended[i:], nonNumbers[c][1])
		}
	}
	return string(mended)
}
