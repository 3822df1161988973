package reviews

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// patternFormat is one use of --review-pattern. Whatever is stored is then searched again.
var patternFormat = ingest.Learned[pattern]("review pattern", "review_pattern_rows",
	"summaries_clear", "pull_summaries_fill", "message_reviews_fill")

// pattern is how a team's own bot states its level. With no phrase, it removes an earlier one.
type pattern struct {
	ingest.Derived
	Reviewer string `json:"reviewer"`
	Login    string `json:"login"`
	Phrase   string `json:"phrase"`
	// Levels is a JSON array.
	Levels string `json:"levels"`
}

func learnPatterns(ctx context.Context, env ingest.Env, flags []string) error {
	patterns, err := parsePatterns(flags)
	if err != nil {
		return err
	}
	for _, given := range patterns {
		known, err := store.One[pattern](ctx, env.DB,
			"SELECT * FROM review_pattern_rows WHERE reviewer = ? ORDER BY event_id DESC LIMIT 1", given.Reviewer)
		if err != nil {
			return err
		}
		switch {
		case given.Phrase == "" && known.Phrase == "":
			env.Console.Warnf("--review-pattern: there is no pattern named %s to remove", given.Reviewer)
		case given.Phrase != known.Phrase || given.Levels != known.Levels || given.Login != known.Login:
			if err := ingest.Learn(ctx, env, patternFormat, given); err != nil {
				return err
			}
			if given.Phrase == "" {
				env.Console.Notef("removed the review pattern %s", given.Reviewer)
			} else {
				env.Console.Notef("added the review pattern %s, with the levels %s, safest first", given.Reviewer, given.Levels)
			}
		}
	}
	return nil
}

func parsePatterns(flags []string) ([]pattern, error) {
	patterns := make([]pattern, len(flags))
	for i, flag := range flags {
		var err error
		if patterns[i], err = parsePattern(flag); err != nil {
			return nil, fmt.Errorf("--review-pattern %s: %w", flag, err)
		}
	}
	return patterns, nil
}

var patternFlag = regexp.MustCompile(`(?s)^([\pL\pN_.-]+)(?:@([^=\s]+))?=(.*)$`)

func parsePattern(flag string) (pattern, error) {
	match := patternFlag.FindStringSubmatch(flag)
	if match == nil {
		return pattern{}, errNoName
	}
	p := pattern{Reviewer: match[1], Login: bareLogin(cmp.Or(match[2], match[1])), Phrase: match[3]}
	if p.Phrase == "" {
		return p, nil
	}
	phrase, levels, err := readLevels(p.Phrase)
	p.Phrase, p.Levels = phrase, jsonl.Marshal(levels)
	return p, err
}

var (
	errNoName   = errors.New("write it as NAME=REGEX, or NAME@LOGIN=REGEX if the bot comments under another login")
	errNoLevels = errors.New("list the levels in one group, safest first, as in (low|medium|high); write any other group as (?:…)")

	groupOrLiteral = regexp.MustCompile(escapeOrClass + `|\((?:\?P?<\w+>)?((?:\\.|[^?()])(?:\\.|[^()])*)\)`)
	alternative    = regexp.MustCompile(`(?:\\.|[^|])+`)
)

// readLevels lists the alternatives of a pattern's one group, from its text, because the parser merges
// them and loses their order. It returns the pattern with the longest first, so that 1 is not found in 10.
func readLevels(pattern string) (phrase string, levels []string, err error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return "", nil, err
	}
	groups := slices.DeleteFunc(groupOrLiteral.FindAllStringSubmatchIndex(pattern, -1), func(match []int) bool { return match[2] < 0 })
	if compiled.NumSubexp() != 1 || len(groups) != 1 {
		return "", nil, errNoLevels
	}
	start, end := groups[0][2], groups[0][3]
	alternatives := alternative.FindAllString(pattern[start:end], -1)
	for _, written := range alternatives {
		literal, err := syntax.Parse(written, syntax.Perl)
		if err != nil || literal.Op != syntax.OpLiteral {
			return "", nil, fmt.Errorf("%s is not plain text; %w", written, errNoLevels)
		}
		level := levelName(string(literal.Rune))
		if level == "" || slices.Contains(levels, level) {
			return "", nil, fmt.Errorf("the level %q is empty or listed twice", level)
		}
		levels = append(levels, level)
	}
	if len(levels) == 0 {
		return "", nil, errNoLevels
	}
	slices.SortStableFunc(alternatives, func(a, b string) int { return len(b) - len(a) })
	phrase = pattern[:start] + strings.Join(alternatives, "|") + pattern[end:]
	_, err = compileWrapped(phrase)
	return phrase, levels, err
}
