package page

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Item is a list item that states a probability, or seems meant to.
type Item struct {
	Line int
	// Text is what follows the bullet, with its markup.
	Text string
	// Lead is the claim that this one continues, if it opens with an ellipsis.
	Lead string
	// IsUnfit is true if ParseBet refuses it.
	IsUnfit bool
}

func isAboutPredictions(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "predict") || strings.Contains(text, "forecast") || strings.Contains(text, "bets") && betsWord.MatchString(text)
}

var betsWord = regexp.MustCompile(`\bbets\b`)

// Predictions returns the items that state a probability, in lists that are about predictions. A list is so if the
// page's name or title says it, or a heading that it stands under, or the paragraph that introduces it.
func (p *Page) Predictions() (items []Item) {
	if !strings.ContainsAny(p.text, "%％") || !isAboutPredictions(p.Name+" "+p.text) {
		return nil
	}
	// In text copied from the web, a no-break space may follow the bullet, and Markdown would see no list.
	if plain := PlainSpaces(p.text); plain != p.text {
		return New(p.Name, plain).Predictions()
	}
	const deepestHeading = 6
	// One flag for the page, then one for the heading of each level that is in force.
	isAbout := [1 + deepestHeading]bool{isAboutPredictions(p.Name + " " + p.Title())}
	lead, line, counted := "", 1, 0
	p.walk(func(node ast.Node) {
		if node.Type() != ast.TypeBlock || node.Lines().Len() == 0 || node.Lines().At(0).Start < p.bodyStart {
			return
		}
		if heading, ok := node.(*ast.Heading); ok {
			clear(isAbout[heading.Level:])
			isAbout[heading.Level], lead = isAboutPredictions(p.source(heading)), ""
		}
		isItemText := node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil && !node.IsRaw()
		if !isItemText || !slices.Contains(isAbout[:], true) && !p.isIntroducedAsPredictions(node.Parent().Parent()) {
			return
		}
		start := node.Lines().At(0).Start
		line, counted = line+strings.Count(p.text[counted:start], "\n"), start
		item := Item{Line: line, Text: p.source(node)}
		bet, err := ParseBet(item.Text)
		item.IsUnfit = err != nil
		switch {
		case errors.Is(err, errNoBet):
			return
		case ellipsis.MatchString(bet.Claim):
			item.Lead = lead
		default:
			lead = bet.Claim
		}
		items = append(items, item)
	})
	return items
}

// isIntroducedAsPredictions looks before a list for a short line such as "My predictions:".
func (p *Page) isIntroducedAsPredictions(list ast.Node) bool {
	const longestIntroduction = 80
	for ; list != nil; list = list.Parent() {
		if before := list.PreviousSibling(); list.Kind() == ast.KindList && before != nil && ast.IsParagraph(before) {
			if text := p.source(before); len(text) <= longestIntroduction && isAboutPredictions(text) {
				return true
			}
		}
	}
	return false
}
