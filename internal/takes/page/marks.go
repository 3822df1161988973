package page

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
)

// Together these make a sentence such as "Bolded statements happened".
var (
	namesAMark = regexp.MustCompile(`\b(?:bolded|boldface|italic|underlined|starred|struck[ -](?:out|through)|strike-?(?:through|out)|crossed[ -](?:out|off))|` +
		`\b(?:are|is|in|neither|colou?red)[ -]` + markWords + `(?:\W*$|[,;:-]| (?:if|when|and|for|are|were|came|happened)\b)|` +
		`(?:\b` + markWords + `|[` + strings.Join(slices.Collect(maps.Values(resultSigns)), "") + `]) ?(?:means|=|if\b|for\b|ones|items|statements|predictions)`)
	resultClues = strings.Fields("happen true false correct right wrong fail succe resolved ambiguous")
)

const markWords = `(?:bold|green|red|blue|gr[ae]y|links?)`

// ResultsKey returns the sentences in which a page of bets says how it marks those that came true, or nothing.
func ResultsKey(passages []string) string {
	if !slices.ContainsFunc(passages, func(text string) bool { return strings.ContainsAny(text, "%％") && statedOdds.MatchString(text) }) {
		return ""
	}
	var key []string
	for _, text := range sentence.FindAllString(strings.Join(passages, " "), -1) {
		lower := strings.ToLower(text)
		namesAResult := slices.ContainsFunc(resultClues, func(clue string) bool { return strings.Contains(lower, clue) })
		if len(text) <= PassageLength && namesAResult && namesAMark.MatchString(lower) {
			key = append(key, strings.TrimSpace(text))
		}
	}
	return render.Clip(strings.Join(key, " "), PassageLength)
}

var sentence = regexp.MustCompile(`[^.!?]+[.!?]*`)

var (
	emphasisMark = regexp.MustCompile(`\\.|[\pL\pN]_[\pL\pN]|\*\*|~~|[*_]`)
	leadingMarks = regexp.MustCompile(`^(?:[\s_]|\*\*|~~|\*\b)*`)
	endingMarks  = regexp.MustCompile(`(?:[\s*_]|~~)*$`)
)

// withOwnEmphasis closes and opens again the bold, italic and struck type that runs over several lines, so that
// each line shows its own. Converters from HTML write it so, and on a page of results it is all that tells them apart.
func withOwnEmphasis(lines []string) []string {
	var open []string
	toggle := func(text string) {
		for _, mark := range emphasisMark.FindAllString(text, -1) {
			if i := slices.Index(open, mark); i >= 0 {
				open = slices.Delete(open, i, i+1)
			} else if strings.Trim(mark, "*_~") == "" {
				open = append(open, mark)
			}
		}
	}
	own := make([]string, len(lines))
	for i, line := range lines {
		start := leadingMarks.FindString(line)
		end := endingMarks.FindString(line[len(start):])
		text := line[len(start) : len(line)-len(end)]
		toggle(start)
		opening := strings.Join(open, "")
		toggle(strings.TrimPrefix(text, "* "))
		closing := slices.Clone(open)
		slices.Reverse(closing)
		if toggle(end); text != "" {
			own[i] = opening + text + strings.Join(closing, "")
		}
	}
	return own
}
