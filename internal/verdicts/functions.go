package verdicts

import (
	"crypto/sha256"
	"database/sql/driver"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

func init() {
	// SQLite's own lower() knows only ASCII.
	store.RegisterFunction("fold_case", 1, func(args store.Args) (driver.Value, error) {
		return strings.ToLower(strings.ToUpper(args.Text(0))), nil
	})
	store.RegisterFunction("has_token", 2, func(args store.Args) (driver.Value, error) {
		return hasToken(args.Text(0), args.Text(1)), nil
	})
	store.RegisterFunction("distinct_words", 1, func(args store.Args) (driver.Value, error) {
		return jsonl.Marshal(distinctWords(args.Text(0))), nil
	})
	store.RegisterFunction("reverse_text", 1, func(args store.Args) (driver.Value, error) {
		return reverse(args.Text(0)), nil
	})
	// Ledgers keep the result, so it must never change.
	store.RegisterFunction("fix_key", 5, func(args store.Args) (driver.Value, error) {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%d\n%s\n%d", args.Text(0), args.Text(1), args.Integer(2), args.Text(3), args.Integer(4)))
		return hex.EncodeToString(sum[:8]), nil
	})
}

func reverse(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

func isInWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// distinctWords includes the empty word, so that a token of punctuation alone shares a word with every text.
func distinctWords(text string) []string {
	words := append(strings.FieldsFunc(text, func(r rune) bool { return !isInWord(r) }), "")
	slices.Sort(words)
	return slices.Compact(words)
}

// hasToken reports whether token stands in text with no letter, digit or underscore beside it.
func hasToken(text, token string) bool {
	isWordy := func(r rune, _ int) bool { return isInWord(r) }
	for from := 0; from < len(text); from++ {
		offset := strings.Index(text[from:], token)
		if offset < 0 {
			break
		}
		from += offset
		if !isWordy(utf8.DecodeLastRuneInString(text[:from])) && !isWordy(utf8.DecodeRuneInString(text[from+len(token):])) {
			return true
		}
	}
	return false
}
