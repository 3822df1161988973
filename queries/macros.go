package queries

import (
	_ "embed" // for macros.txt
	"fmt"
	"strings"
)

//go:embed macros.txt
var macroFile string

// macros are the bodies, by name.
var macros = func() map[string]string {
	bodies, name := map[string]string{}, ""
	for line := range strings.SplitSeq(macroFile, "\n") {
		if strings.HasPrefix(line, " ") {
			bodies[name] += "\n" + line
		} else if head, body, isDefinition := strings.Cut(line, ") = "); isDefinition && !strings.HasPrefix(line, "--") {
			name = head[:strings.Index(head, "(")]
			bodies[name] = body
		}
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
