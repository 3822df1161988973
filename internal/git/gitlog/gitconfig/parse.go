package gitconfig

import (
	"fmt"
	"regexp"
	"strings"
)

// The parts of a file. go-git's parser refuses several that git accepts, such as [a.b], a key
// beside its header, and text that is not UTF-8.
var (
	blanks = regexp.MustCompile(`^(?:\s+|[#;].*)*`)
	header = regexp.MustCompile(`^\[([\w.-]+)(?:[ \t]+("(?:[^"\\\n]|\\.)*"))?\]`)
	escape = regexp.MustCompile(`\\(.)`)
	key    = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)[ \t]*(=|\n|$)`)
)

// parse reads the text of one file.
func parse(text string) (config Config, err error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	for section, rest := "", text; ; {
		if rest = rest[len(blanks.FindString(rest)):]; rest == "" {
			return config, nil
		}
		left, isValid := len(rest), false
		if match := header.FindStringSubmatch(rest); match != nil {
			section, rest, isValid = strings.ToLower(match[1])+".", rest[len(match[0]):], true
			if quoted := match[2]; quoted != "" {
				section += escape.ReplaceAllString(quoted[1:len(quoted)-1], "$1") + "."
			}
		} else if match := key.FindStringSubmatch(rest); match != nil {
			entry := Entry{Key: section + strings.ToLower(match[1]), Value: "true"}
			if rest, isValid = rest[len(match[0]):], true; match[2] == "=" {
				entry.Value, rest, isValid = parseValue(rest)
			}
			config = append(config, entry)
		}
		if !isValid {
			return nil, fmt.Errorf("%d: git cannot read this line of its settings; mend it", 1+strings.Count(text[:len(text)-left], "\n"))
		}
	}
}

// escapes are what may follow a backslash. Before the end of a line, it continues the line.
var escapes = map[string]string{"n": "\n", "t": "\t", "b": "\b", `\`: `\`, `"`: `"`, "\n": "", "": ""}

func parseValue(text string) (value, rest string, isValid bool) {
	var read []byte
	kept, isQuoted := 0, false // kept leaves out the blanks at the end
	for ; text != "" && text[0] != '\n'; text = text[min(1, len(text)):] {
		switch c := text[0]; {
		case !isQuoted && (c == '#' || c == ';'):
			_, rest, _ = strings.Cut(text, "\n")
			return string(read[:kept]), rest, true
		case !isQuoted && (c == ' ' || c == '\t' || c == '\r'):
			if len(read) > 0 {
				read = append(read, c)
			}
			continue
		case c == '"':
			isQuoted = !isQuoted
		case c == '\\':
			text = text[1:]
			meant, isKnown := escapes[text[:min(1, len(text))]]
			if !isKnown {
				return "", "", false
			}
			read = append(read, meant...)
		default:
			read = append(read, c)
		}
		kept = len(read)
	}
	return string(read[:kept]), text, !isQuoted
}
