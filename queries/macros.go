package queries

import (
	_ "embed" // for macros.txt
	"fmt"
	"regexp"
	"slices"
	"strings"
)

//go:embed macros.txt
var macroFile string

type macro struct{ name, body string }

var macros = func() (all []macro) {
	for _, match := range regexp.MustCompile(`(?m)^(\w+)\(.*?\) = (.*)$`).FindAllStringSubmatch(macroFile, -1) {
		all = append(all, macro{match[1], match[2]})
	}
	return all
}()

// expand replaces each call of a macro with its body, which may call the macros above it.
func expand(text string) string {
	for _, m := range slices.Backward(macros) {
		for {
			before, call, isCalled := strings.Cut(text, m.name+"(")
			if !isCalled {
				break
			}
			body := m.body
			arguments, after := splitArguments(call)
			for i, argument := range arguments {
				body = strings.ReplaceAll(body, fmt.Sprint("$", i+1), argument)
			}
			text = before + body + after
		}
	}
	return text
}

// splitArguments reads up to the bracket that closes a call.
func splitArguments(call string) (arguments []string, after string) {
	depth, start := 0, 0
	for i, c := range call {
		switch {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')', c == ',' && depth == 0:
			arguments, start = append(arguments, strings.TrimSpace(call[start:i])), i+1
			if c == ')' {
				return arguments, call[start:]
			}
		}
	}
	panic("a macro's bracket is never closed: " + call)
}
