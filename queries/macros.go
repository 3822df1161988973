package queries

import (
	_ "embed" // for macros.txt
	"fmt"
	"regexp"
	"strings"
)

//go:embed macros.txt
var macroFile string

var macroDefinition = regexp.MustCompile(`(?m)^(\w+)\([^)]*\) = (.*(?:\n .*)*)`)

// macros are the bodies, by name.
var macros = func() map[string]string {
	bodies := map[string]string{}
	for _, definition := range macroDefinition.FindAllStringSubmatch(macroFile, -1) {
		bodies[definition[1]] = definition[2]
	}
	return bodies
}()

// expand replaces each call of a macro with its body, which may call other macros.
func expand(text string) string {
	var expanded strings.Builder
	for {
		before, call, hasBracket := strings.Cut(text, "(")
		if !hasBracket {
			return expanded.String() + text
		}
		ahead := strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz0123456789_")
		body, isMacro := macros[before[len(ahead):]]
		if !isMacro {
			expanded.WriteString(text[:len(before)+1])
			text = call
			continue
		}
		arguments, after := splitArguments(call)
		body = strings.ReplaceAll(body, "$*", strings.Join(arguments, ", "))
		for i, argument := range arguments {
			body = strings.ReplaceAll(body, fmt.Sprint("$", i+1), argument)
		}
		expanded.WriteString(ahead + expand(body))
		text = after
	}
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
