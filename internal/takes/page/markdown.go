package page

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	// The time to parse links, emphasis and nesting grows with the square of their number. So a whole page
	// is parsed only into blocks and code spans, and only a short line into more.
	pageParser = parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 0)))
	lineParser = goldmark.New(goldmark.WithExtensions(extension.Strikethrough)).Parser()
)

// deepestNesting is how many quotes and lists a line may stand in.
const deepestNesting = 50

var blockMarker = regexp.MustCompile(`^[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])`)

func isNestedTooDeeply(line string) bool {
	if len(line) <= deepestNesting || strings.Trim(line, "-* \t") == "" { // a rule, such as "- - -"
		return false
	}
	const indentPerLevel = 4
	for depth := 0; depth <= deepestNesting; {
		marker := blockMarker.FindString(line)
		if marker == "" {
			return false
		}
		line, depth = line[len(marker):], depth+1+(len(marker)-1)/indentPerLevel
	}
	return true
}

// walk visits the page's nodes in order.
func (p *Page) walk(visit func(ast.Node)) {
	if p.tree == nil {
		source := []byte(p.text)
		if i := slices.IndexFunc(strings.Split(p.text, "\n"), isNestedTooDeeply); i >= 0 {
			p.warnf(i+1, "this line is nested over %d deep, so the page's lists and code blocks are not recognised; flatten it", deepestNesting)
			source = nil
		}
		p.tree = pageParser.Parse(text.NewReader(source))
	}
	walk(p.tree, visit)
}

func walk(root ast.Node, visit func(ast.Node)) {
	_ = ast.Walk(root, func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		if isEntering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

// source returns a block's own lines as one, with their markup.
func (p *Page) source(block ast.Node) string {
	lines := make([]string, block.Lines().Len())
	for i := range lines {
		line := block.Lines().At(i)
		lines[i] = strings.TrimSpace(p.text[line.Start:line.Stop])
	}
	return strings.Join(lines, " ")
}

// outsideCode returns the page with its code blocks and code spans blanked, so that offsets still hold.
func (p *Page) outsideCode() string {
	blanked := []byte(p.text)
	p.walk(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				clear(blanked[line.Start:line.Stop])
			}
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				clear(blanked[node.Segment.Start:node.Segment.Stop])
			}
		}
	})
	return string(blanked)
}

var (
	footnoteMark = regexp.MustCompile(`\[\^[^\]\s]+\]`)
	// It means "about", though two of them would strike out what lies between.
	loneTilde = regexp.MustCompile(`(^|[^~\\])~([^~])`)
)

// plainText returns a line as a reader sees it: without emphasis, link targets, footnote marks and escapes.
func plainText(line string, keepStruck bool) string {
	// The prefix keeps a line such as "2025. A good year" from being taken for a block of its own.
	const prefix = "x "
	source := []byte(prefix + footnoteMark.ReplaceAllString(loneTilde.ReplaceAllString(line, `$1\~$2`), ""))
	var plain []byte
	walk(lineParser.Parse(text.NewReader(source)), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Text:
			if !isStruck(node) || keepStruck {
				plain = append(plain, node.Value(source)...)
			}
		case *ast.AutoLink:
			plain = append(plain, node.Label(source)...)
		}
	})
	plain = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(plain)))
	return strings.Join(strings.Fields(PlainSpaces(string(plain)))[1:], " ")
}

func isStruck(node ast.Node) bool {
	return node != nil && (node.Kind() == gfm.KindStrikethrough || isStruck(node.Parent()))
}
