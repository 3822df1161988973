package demo

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/internal/verdicts"
)

// gate is a made-up reviewer. It claims a confidence in a range, and is right less often by its overconfidence.
type gate struct {
	name                            string
	lowest, highest, overconfidence float64
}

var (
	gates = []gate{{"quality-gate", 0.7, 0.98, 0}, {"red-team", 0.55, 0.9, 0}, {"quick-review", 0.85, 0.99, 0.35}}
	areas = strings.Fields("cart checkout search billing stock shipping accounts catalog returns coupons reviews tax")
	parts = strings.Fields("cache retry limits paging import audit totals sync expiry locking events rounding batch routing filters")
)

const historyDays = 270

// reviewChanges lands one reviewed change after another, and a fix for each that was wrong.
// It returns the start of one wrong verdict's hash.
func (s *story) reviewChanges() (wrongVerdict string) {
	s.commits = append(s.commits, commit{at: s.daysAgo(historyDays + 1), message: "Start the shop",
		files: map[string]string{"README.md": "# Shop\n\nA made-up project.\n", "go.mod": "module shop\n"}})
	total := len(areas) * len(parts)
	for i, n := range s.Perm(total) {
		area, part, g := areas[n%len(areas)], parts[n/len(areas)], gates[i%len(gates)]
		age, file := historyDays-i*(historyDays-2)/total, area+"/"+part+".go"
		code := func(limit int) map[string]string {
			return map[string]string{file: fmt.Sprintf("package %s\n\nconst %sLimit = %d\n", area, part, limit)}
		}
		confidence, runID := math.Round(100*(g.lowest+s.Float64()*(g.highest-g.lowest)))/100, fmt.Sprintf("run-%03d", i+1)
		s.appendLine("ledger/"+verdicts.RunsFile,
			`{"schema_version":2,"run_id":%q,"skill":%q,"repo":"shop","tier":"A","artifact_type":"code","verdict":"PASS","confidence":%v,"gated_files":[%q],"timestamp":%q}`,
			runID, g.name, confidence, file, timestamp.Format(s.daysAgo(age).Add(-time.Hour)))
		change := commit{at: s.daysAgo(age), message: fmt.Sprintf("Add %s to %s", part, area), source: file, files: code(100), isByAgent: i%4 == 0}
		if fixAge := age - 1 - s.IntN(12); s.Float64() > confidence-g.overconfidence && fixAge > 0 {
			s.commits = append(s.commits, commit{at: s.daysAgo(fixAge).Add(time.Hour), message: fmt.Sprintf("fix: %s %s is off by one", area, part), source: file, files: code(99)})
			change.isFaulty = true
			hash := verdicts.EntryHash(runID, g.name)
			wrongVerdict = cmp.Or(wrongVerdict, hex.EncodeToString(hash[:4]))
		}
		s.commits = append(s.commits, change)
	}
	return wrongVerdict
}

// nitpick logs a gate that fails all of the agent's changes, and names each. Walkback would never find it wrong.
func (s *story) nitpick(hashes []gitlog.Hash) {
	for i, c := range s.commits {
		if c.isByAgent {
			s.appendLine("ledger/"+verdicts.RunsFile,
				`{"run_id":"nit-%03d","skill":"nitpicker","repo":"shop","artifact_type":"code","verdict":"FAIL","confidence":0.9,"commit":"%s","timestamp":%q}`,
				i, hashes[i], timestamp.Format(c.at))
		}
	}
}

// logSessions writes what a coding agent would have logged for the commits that are its own.
func (s *story) logSessions(hashes []gitlog.Hash) {
	for i, c := range s.commits {
		if !c.isByAgent {
			continue
		}
		file, ci := fmt.Sprintf("sessions/ses-%d-1.jsonl", c.at.UnixMilli()), "passing"
		isProven := s.Float64() < 0.6
		if c.isFaulty {
			ci, isProven = "failing", s.Float64() < 0.2
		}
		s.appendLine(file, `{"type":"verdict","passed":true,"evidence":{"deterministic":%t,"ladder":{"flip":%[1]t,"verifier_independent":%t}}}`, isProven, s.IntN(2) == 0)
		s.appendLine(file, `{"type":"commit","sha":"%s"}`, hashes[i])
		if s.Float64() < 0.9 {
			s.appendLine(file, `{"type":"pr","url":"https://example.com/shop/pull/%d","ci":%q}`, i, ci)
		}
	}
}

// leaveClutter commits what agents leave behind, and one class of file whose purpose is unclear.
func (s *story) leaveClutter() {
	files := map[string]string{
		"HANDOFF-checkout.md":              "# Checkout hand-off\n\nRetries are done. Totals still round twice.\n",
		"HANDOFF-search.md":                "# Search hand-off\n\nPaging is merged; nothing is left.\n",
		"cart/totals.go.orig":              "package cart\n",
		"runs/bench-baseline/metrics.json": `{"p50_ms": 40}` + "\n",
		"exports/orders.csv":               "order,total\n1,12.50\n",
		"exports/stock.csv":                "item,count\nmug,31\n",
	}
	for _, age := range []int{75, 68, 61} {
		day := s.daysAgo(age).Format(time.DateOnly)
		files["runs/bench-"+day+"/metrics.json"] = fmt.Sprintf(`{"p50_ms": %d}`+"\n", age-30)
		files["logs/build-"+day+".log"] = "build ok\n"
	}
	s.commits = append(s.commits, commit{at: s.daysAgo(60).Add(2 * time.Hour), message: "Save work in progress", files: files})
}
