package history

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// pattern is a regular expression with its screen.
type pattern struct {
	*regexp.Regexp
	mayMatch screen
}

func compile(source string) (pattern, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return pattern{}, err
	}
	compiled, err := regexp.Compile(source)
	return pattern{compiled, screenFor(tree, "")}, err
}

// screen is false for a text that lacks words without which a pattern cannot match. Go's regular expressions try
// each alternative at each position, so a list of words is many times slower than looking for every one of them.
type screen func(text string) bool

// screenFor makes the screen of a pattern that directly follows the given text.
func screenFor(tree *syntax.Regexp, before string) screen {
	var parts []screen
	switch tree.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return screenFor(tree.Sub[0], before)
	case syntax.OpAlternate:
		for _, part := range tree.Sub {
			parts = append(parts, screenFor(part, before))
		}
		return func(text string) bool { return anyGives(true, parts, text) }
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			parts = append(parts, screenFor(part, before))
			before = extend(before, part)
		}
		return func(text string) bool { return !anyGives(false, parts, text) }
	default:
		needed := max(before, extend(before, tree))
		return func(text string) bool { return strings.Contains(text, needed) }
	}
}

// extend adds a pattern's text to what came before it, or gives nothing if it can match more than one text.
func extend(before string, tree *syntax.Regexp) string {
	literal := string(tree.Rune)
	if tree.Op != syntax.OpLiteral || tree.Flags&syntax.FoldCase != 0 || strings.ContainsRune(literal, utf8.RuneError) {
		return ""
	}
	return before + literal
}

func anyGives(answer bool, screens []screen, text string) bool {
	for _, passes := range screens {
		if passes(text) == answer {
			return true
		}
	}
	return false
}
