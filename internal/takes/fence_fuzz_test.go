package takes

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/takes/page"
)

const (
	beginName   = "gbrain:takes:begin"
	beginMarker = "<!--- " + beginName + " -->"
	endMarker   = "<!--- gbrain:takes:end -->"
	fenceHeader = "| # | claim | kind | who | weight | since | source | resolved | quality | evidence | value | unit | by |\n|---|---|\n"
)

func fenced(rows string) string { return beginMarker + "\n" + fenceHeader + rows + "\n" + endMarker }

// FuzzFence checks that whatever a page holds, each take that it yields can be stored, traced to its
// line, and read back from an export.
func FuzzFence(f *testing.F) {
	f.Add(fenced("| 1 | Alder will pass $2M ARR | bet | people/mira | 0.8 | 2025-02 | call | 2026-01-05 | correct | update | 2400000 | usd | brain |"))
	f.Add("---\ntitle: x\nupdated: 2025-01-02\n---\nText\n\n" + fenced("| 5. | ~~a \\| b~~ | HUNCH | brain | 80% | 2025-01 → 2025-03 |\n| 5 | again | bet | brain | 1 | |"))
	f.Add(fenced("| 2 | a | take | world | 1e999 | Jan 2025 -> | | 2026-01-05T10:00:00Z | Partial | | 1,5 |\n| 3 | short |"))
	f.Add(fenced("| 1 | a time of day | take | brain | 1 | 2025-01-02T23:30:00-08:00 |"))
	f.Add(endMarker + beginMarker + "| 1 | above | the | header |")
	f.Add("<!-- " + beginName + " -->")
	f.Add("```\n" + fenced("") + "\n```\n> " + fenced("> 1 | a | bet | brain | 1 | | | | | | | | | extra"))
	f.Add("- 🟢 **Up**[^1]: >99%\n  - ...a lot (12,5 %) — wrong\n1. ~~Down: 3%~~")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\r", "\n")
		p := page.New("predictions", text)
		passages, _ := p.Passages()
		for _, passage := range passages {
			if n := utf8.RuneCountInString(passage); n == 0 || n > page.PassageLength || strings.Contains(passage, beginName) {
				t.Errorf("unfit passage %q", passage)
			}
		}
		fence := p.Fence()
		lines, isTaken := strings.Split(text, "\n"), map[int64]bool{}
		for _, record := range append(fence.Rows, itemRecords(p.Predictions(), holderOf(p), nil, fence.LastRow)...) {
			if record.Attachment == "" && !strings.Contains(lines[record.Line-1], record.Raw) {
				t.Errorf("%q is not on line %d", record.Raw, record.Line)
			}
			rows, err := decodeTake(&ingest.Event{Record: record, Context: jsonl.Marshal(pageLayout{"page", fence.Header})})
			if record.Fault != "" || err != nil {
				continue
			}
			take := rows[0].Take
			if isTaken[take.RowNum] || !isFraction(take.Weight) || !slices.Contains(Kinds, take.Kind) {
				t.Errorf("unfit take %+v", take)
			}
			isTaken[take.RowNum] = true
			again, err := decodeTake(&ingest.Event{Record: ingest.Record{Raw: jsonl.Marshal(take)}})
			if diff := cmp.Diff(rows, again); err != nil || diff != "" {
				t.Errorf("read back from JSON: %v (-first +again):\n%s", err, diff)
			}
		}
	})
}
