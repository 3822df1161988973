package history

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestScreeningChangesNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(most int, pieces ...string) string {
		var text strings.Builder
		for range random.IntN(most + 1) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	matched, screenedOut := 0, 0
	for range 20_000 {
		source := draw(8, "a", "ab", "b", "c", "é", "\uFFFD", "|", "|", "(", "(?:", "(?i:", ")", ")", "(a|bc)", "?", "+", "*", "{2}", "[ab]", ".", `\b`, "^", "$")
		p, err := compile(source)
		for i := 0; err == nil && i < 10; i++ {
			text := draw(6, "a", "b", "c", "A", "é", " ", "\xff")
			switch isMatch, passes := p.MatchString(text), p.mayMatch(text); {
			case isMatch && !passes:
				t.Fatalf("%q matches %q, but its screen refuses that", source, text)
			case isMatch:
				matched++
			case !passes:
				screenedOut++
			}
		}
	}
	if matched < 1000 || screenedOut < 1000 {
		t.Errorf("%d texts matched and %d were screened out; want many of each", matched, screenedOut)
	}
}
