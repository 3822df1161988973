package rulebook

import (
	"encoding/json"
	"regexp"
	"testing"
)

// FuzzRulebook wants any text either refused with its position, or written as JSON that reads back the same.
func FuzzRulebook(f *testing.F) {
	f.Add(`{"schema_version":1,"rules":[{"glob":"runs/b-*/","lifetime":"temporary","tier":"auto","max_age_days":14,"extract":true,"why":"<a>","x":[1e400]}],"y":null}`)
	f.Add(`{"nominations":{"consults":[{"glob":"*.{a,b}","question":"A?"},{"glob":"*.{a,b}","question":"B?","x":1}],"z":{}}}`)
	f.Add(`{"protected":["d/**"],"nominations":{"rejected":[{"glob":"[a-z]\\?","lifetime":"Keep","rejected_by":"human","consider_instead":"\u00e9"}]}}`)
	f.Add("{\"rules\": [\n{\"glob\": \"../x\"},]}")
	hasPosition := regexp.MustCompile(`^book(:\d+:\d+: |: nested deeper)`) // that limit is on the whole file
	f.Fuzz(func(t *testing.T, source string) {
		book, err := Parse("book", source)
		if err != nil {
			if !hasPosition.MatchString(err.Error()) {
				t.Fatalf("no position in %q", err)
			}
			return
		}
		text := book.Canonical()
		again, err := Parse("book", text)
		if err != nil || !json.Valid([]byte(text)) || again.Canonical() != text || len(again.Rules) != len(book.Rules) {
			t.Fatalf("this does not read back the same (%v):\n%s", err, text)
		}
		for _, rule := range book.Rules {
			if again, _ := Parse("book", (&Book{Rules: []Rule{rule}}).Canonical()); again.Rules[0].Glob != rule.Glob {
				t.Fatalf("the glob %q was written as %q", rule.Glob, again.Rules[0].Glob)
			}
		}
	})
}
