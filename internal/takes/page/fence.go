package page

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
)

const (
	beginName   = "gbrain:takes:begin"
	endName     = "gbrain:takes:end"
	beginMarker = "<!--- " + beginName + " -->"
	endMarker   = "<!--- " + endName + " -->"
)

var (
	beginPattern = regexp.MustCompile(strings.ReplaceAll(beginMarker, " ", `\p{Zs}`))
	endPattern   = regexp.MustCompile(strings.ReplaceAll(endMarker, " ", `\p{Zs}`))
	// What a table pasted from a spreadsheet or a web page leaves behind.
	pipelessRow = regexp.MustCompile(`(?i)^\W*\d+\s*[\t;,｜│]|<t[dr]\b`)
)

// Fence is the table between a page's first pair of takes markers.
type Fence struct {
	Header []string
	// Rows that only their place makes unfit carry a fault.
	Rows []ingest.Record
	// LastRow is the highest row number in use.
	LastRow int64
	// IsOpened is true if the page has a begin marker, and IsExample if it has one only in code.
	IsOpened, IsExample bool
}

// Fence finds the page's takes fence. A marker in a code block or a code span is only an example.
func (p *Page) Fence() (fence Fence) {
	if !strings.Contains(p.text, "gbrain:takes:") {
		return fence
	}
	text := p.outsideCode()
	refuse := func(offset int, marker, fault string) {
		fence.Rows = append(fence.Rows, ingest.Record{Line: int64(p.lineAt(offset)), Raw: marker, Fault: fault})
	}
	const nothingRead = "; no takes were read from this page"
	begin := beginPattern.FindStringIndex(text)
	if fence.IsOpened = begin != nil; !fence.IsOpened {
		if at := strings.Index(text, beginName); at >= 0 {
			refuse(at, beginName, "the takes marker must be exactly "+beginMarker+", with three dashes"+nothingRead)
		} else if at := strings.Index(text, endName); at >= 0 {
			refuse(at, endName, "the takes fence is never opened; begin it with "+beginMarker+nothingRead)
		} else {
			fence.IsExample = strings.Contains(p.text, beginName)
		}
		return fence
	}
	end := endPattern.FindStringIndex(text[begin[1]:])
	if end == nil {
		// Rows that are indented as code take their end marker with them.
		end = endPattern.FindStringIndex(p.text[begin[1]:])
	}
	if end == nil {
		refuse(begin[0], beginMarker, "the takes fence is never closed; end it with "+endMarker+nothingRead)
		return fence
	}
	rest := begin[1] + end[1]
	fence.readTable(p.text[begin[1]:begin[1]+end[0]], p.lineAt(begin[0]))
	if second := strings.Index(text[rest:], beginName); second >= 0 {
		refuse(rest+second, beginMarker, "only a page's first takes fence is read; move this one's rows into it")
	}
	return fence
}

// readTable goes by lines, as gbrain does: its tables need no dashes under the header, and may be broken by prose.
func (f *Fence) readTable(table string, firstLine int) {
	isUsed := map[int64]bool{}
	for i, line := range strings.Split(table, "\n") {
		record := ingest.Record{Line: int64(firstLine + i), Raw: strings.TrimSpace(line)}
		cells := SplitRow(record.Raw)
		switch row, err := RowNumber(cells); {
		case cells == nil && pipelessRow.MatchString(record.Raw):
			record.Fault = "this row is not in a Markdown table; put a | between its cells"
		case holdsNothing(cells), strings.HasPrefix(record.Raw, "<!--"):
			continue
		case isSecretFact(cells) && secretCell.MatchString(cells[factVisibility]):
			record.Raw, record.Fault = "", "this is a private fact, and is not stored; move it out of the takes fence"
		case f.Header == nil:
			if names := columnNames(cells); slices.Contains(names, "claim") && slices.Contains(names, "kind") {
				f.Header = names
				continue
			}
			record.Fault = "this row has no header above it; add one with the columns #, claim, kind, who, weight, since"
		case err == nil && isUsed[row]:
			record.Fault = fmt.Sprintf("row number %d is used above, and the first wins; renumber this row", row)
		case err == nil:
			isUsed[row], f.LastRow = true, max(f.LastRow, row)
		}
		f.Rows = append(f.Rows, record)
	}
}

const (
	// FewestCells is how many cells a fence's row needs.
	FewestCells = 6
	// HighestRow leaves room to number new takes, and is exact in any JSON reader.
	HighestRow = 1 << 52
)

var integerPrefix = regexp.MustCompile(`^[-+]?\d+`)

// RowNumber reads the first cell of a fence's row.
func RowNumber(cells []string) (int64, error) {
	if len(cells) < FewestCells {
		return 0, fmt.Errorf("the row has %s; give at least #, claim, kind, who, weight and since", render.Count(len(cells), "cell"))
	}
	row, err := strconv.ParseInt(integerPrefix.FindString(strings.TrimSpace(PlainSpaces(cells[0]))), 10, 64)
	if err != nil || row < 1 || row > HighestRow {
		return 0, fmt.Errorf("row number %.20q is not a whole number from 1; renumber the row", cells[0])
	}
	return row, nil
}
