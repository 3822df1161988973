package verdicts

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// cutWord splits off the first word of a text.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text+" ", unicode.IsSpace)
	return text[:end], strings.TrimSpace(text[end:])
}

// cutDeadline splits off "within DAYS d".
func cutDeadline(text string) (rest string, days int, ok bool) {
	text = strings.TrimSpace(text)
	if !strings.HasSuffix(text, "d") && !strings.HasSuffix(text, "D") {
		return "", 0, false
	}
	words := strings.Fields(text[:len(text)-1])
	if len(words) < 3 {
		return "", 0, false
	}
	keyword, digits := words[len(words)-2], words[len(words)-1]
	days, err := strconv.Atoi(digits)
	ok = err == nil && strings.Trim(digits, "0123456789") == "" && strings.EqualFold(keyword, "within") && days >= 1 && days <= 365
	return text[:strings.LastIndex(text, keyword)], days, ok
}

// parseByWords is the oracle: it walks the grammar a word at a time, with no regular expression.
func parseByWords(text string) (p predicate, ok bool) {
	text, p.days, ok = cutDeadline(text)
	p.verb, text = cutWord(text)
	isVerb := func(verb string) bool { return strings.EqualFold(verb, p.verb) }
	if !ok || !slices.ContainsFunc([]string{"fix", "hotfix", "revert", "merge", "cve", "postmortem"}, isVerb) {
		return p, false
	}
	switch keyword, rest := cutWord(text); {
	case strings.EqualFold(keyword, "touching"):
		p.form, p.globs = "touching", parseList(rest)
		return p, len(p.globs) > 0
	case strings.EqualFold(keyword, "referencing"):
		p.form, p.argument = "referencing", rest
		return p, len(strings.Fields(rest)) == 1
	case strings.EqualFold(keyword, "of"):
		assignment, clause := cutWord(rest)
		key, hex, _ := strings.Cut(assignment, "=")
		without, list := cutWord(clause)
		touching, list := cutWord(list)
		p.form, p.argument, p.globs = "artifact_hash", strings.ToLower(hex), parseList(list)
		return p, strings.EqualFold(key, "artifact_hash") && hex != "" && strings.Trim(hex, "0123456789abcdefABCDEF") == "" &&
			(clause == "" || strings.EqualFold(without+" "+touching, "without touching") && list != "")
	}
	return p, false
}

func FuzzParsePredicate(f *testing.F) {
	for _, seed := range []string{
		"fix touching api/*.go, b.go within 30d",
		"  HotFix\tTOUCHING a within b\u00a0within 365 D\n",
		"revert of artifact_hash=AB12 within 1d",
		"revert of artifact_hash=ab without touching docs/*,, within 007 d",
		"revert of artifact_hash=ab without touching within 7d",
		"revert of artifact_hash=ab without touching   within 7d",
		"cve referencing buf[0] within 90d",
		"cve referencing two words within 90d",
		"fix touching , within 30d",
		"fix touching a within 0d",
		"fix touching a within 366d",
		"fix touching a within 99999999999999999999d",
		"patch touching a within 3d",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, isParsed := parsePredicate(text)
		want, isValid := parseByWords(text)
		if isValid = isValid && len(text) <= longestPredicate; isParsed != isValid {
			t.Fatalf("%q: parsed is %v, want %v", text, isParsed, isValid)
		}
		if isValid && (got.form != want.form || !strings.EqualFold(got.verb, want.verb) || got.argument != want.argument ||
			got.days != want.days || !slices.Equal(got.globs, want.globs)) {
			t.Fatalf("%q: got %+v, want %+v", text, got, want)
		}
	})
}
