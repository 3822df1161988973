package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// entry is a list item, or a line of a paragraph, that has a number which may be a probability.
type entry struct {
	Item
	bet Bet
	err error
	// list is nil for a line with no bullet or number, and item for one that Markdown takes for no list item.
	list, item ast.Node
	isAbout    bool
	// section counts the headings above it.
	section int
}

var (
	// typedBullet starts a line that is an item to the eye, though not to Markdown: converters from HTML escape
	// a number's full stop, and emphasis or a link may open before the number.
	typedBullet = regexp.MustCompile(`^(?:(?:[*_~]+\s*)+\d{1,4}[.)]\s|[*_~\[\s]*(?:\d{1,4}\\[.)]\s|\d{1,3}[:*]\s|\\[-*+]\s|\(\d{1,4}\)\s|[•·▪–—]\s))`)
	// A list can break into a paragraph only at the number 1.
	plainNumber = regexp.MustCompile(`^\d{1,4}[.)]\s`)

	// endOfLink closes a link that opened before the bullet, or on an earlier line.
	endOfLink = regexp.MustCompile(`([%％][*_]*)\]\([^()\s]*\)$`)

	decimalOdds = regexp.MustCompile(`(?:[:=(]|\bp) ?0?\.\d+\W*$`)
	wordOfOdds  = regexp.MustCompile(`(?i)[%％]\W*$|[%％]\W*(?:chance|sure|likely|confiden|probab)|(?:chance|confidence|probability|odds)\W{1,4}[\d.]+ ?[%％]`)
	oddsInCell  = regexp.MustCompile(`\|[\s*_]*` + percentage + `[\s*_]*(?:\||$)`)
)

func mayStateOdds(text string) bool {
	const longestOdds = 20
	return strings.ContainsAny(text, "%％") || decimalOdds.MatchString(text[max(0, len(text)-longestOdds):])
}

// seemsMeant tells whether an item that is no bet was meant as one.
func (e entry) seemsMeant(isAmongBets bool) bool {
	return isAmongBets || wordOfOdds.MatchString(e.Text) || decimalOdds.MatchString(e.Text)
}

func (p *Page) findEntries() (entries []entry) {
	if !strings.ContainsAny(p.text, "%％") && !isAboutPredictions(p.Name+" "+p.text) {
		return nil
	}
	// In text copied from the web, a no-break space may follow the bullet, and Markdown would see no list.
	if plain := PlainSpaces(p.text); plain != p.text {
		return New(p.Name, plain).findEntries()
	}
	const deepestHeading = 6
	// One flag for the page, then one for the heading of each level that is in force.
	isAbout := [1 + deepestHeading]bool{isAboutPredictions(p.Name + " " + p.Title())}
	section, line, counted := 0, 1, 0
	add := func(start int, text string, e entry) {
		if mayStateOdds(text) {
			line, counted = line+strings.Count(p.text[counted:start], "\n"), start
			e.Item, e.section = Item{Line: line, Text: text}, section
			e.isAbout = e.isAbout || slices.Contains(isAbout[:], true) || p.isIntroducedAsPredictions(e.list)
			e.bet, e.err = ParseBet(text)
			entries = append(entries, e)
		}
	}
	p.walk(func(node ast.Node) {
		if node.Type() != ast.TypeBlock || node.IsRaw() || node.Lines().Len() == 0 || node.Lines().At(0).Start < p.bodyStart {
			return
		}
		if heading, ok := node.(*ast.Heading); ok {
			clear(isAbout[heading.Level:])
			isAbout[heading.Level], section = isAboutPredictions(p.source(heading)), section+1
		} else if item := node.Parent(); item.Kind() == ast.KindListItem && node.PreviousSibling() == nil {
			add(node.Lines().At(0).Start, p.source(node), entry{list: item.Parent(), item: item})
		} else if item.Kind() != ast.KindListItem {
			p.addLines(node, add)
		}
	})
	return entries
}

// addLines takes each line of a paragraph for an entry. Those with a bullet or a number make a list.
func (p *Page) addLines(paragraph ast.Node, add func(start int, text string, e entry)) {
	segments := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	isIntroduced := false
	for _, segment := range segments {
		text := strings.TrimSpace(p.text[segment.Start:segment.Stop])
		bullet := cmp.Or(typedBullet.FindString(text), plainNumber.FindString(text))
		if bullet == "" {
			add(segment.Start, text, entry{isAbout: isIntroduced})
			isIntroduced = isIntroduced || introducesPredictions(text)
			continue
		}
		// Emphasis that opens before the bullet, or runs on to the next line, is no part of the bet.
		text = endOfLink.ReplaceAllString(text[len(bullet):], "$1")
		if ending := endingMarks.FindString(text); strings.ContainsAny(bullet, "*_") || !emphasisMark.MatchString(strings.TrimSuffix(text, ending)) {
			text = strings.TrimSuffix(text, ending)
		}
		add(segment.Start, strings.TrimSpace(text), entry{list: paragraph, isAbout: isIntroduced})
	}
}
