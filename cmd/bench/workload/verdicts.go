package workload

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/calib/calib/internal/timestamp"
)

// RepoName is the repository that the verdicts name, so a History's directory must be called this.
const RepoName = "shop"

var skills = []string{"quality-gate", "red-team", "code-review", "audit", "verify", "inquisitor", "siege", "test-coverage"}

// project says what commits and verdicts are about. The last three fields are optional.
type project struct {
	repo  string
	paths func() []string
	// content gives each file that a commit touches, and body what follows its subject.
	content, body func(commit int) string
	predicate     func() string
}

func (d dice) shop() project { return project{repo: RepoName, paths: d.touchedPaths} }

const units = 8000

func unitPath(n int) string { return fmt.Sprintf("services/s%d/d%d/unit%d.go", n%40, n%400, n) }

// touchedPaths picks up to six of 8,000 files, and one time in ten the hot file too.
func (d dice) touchedPaths() []string {
	var paths []string
	for count := d.between(1, 6); len(paths) < count; {
		if path := unitPath(d.IntN(units)); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	if d.oneIn(10) {
		paths = append(paths, "go.mod")
	}
	return paths
}

// History makes a repository whose commits touch the files that a Ledger gates. A quarter of them are fixes.
func History(ctx context.Context, dir string, commits int) error {
	d := newDice("history", commits)
	return d.history(ctx, dir, d.shop(), commits)
}

func (d dice) history(ctx context.Context, dir string, p project, commits int) error {
	return createRepo(ctx, dir, func(im *importer) {
		for i := range commits {
			message, content := fmt.Sprintf("%s: step %d (#%d)", d.pick("fix", "feat", "feat", "chore"), i, i+1), fmt.Sprintln(i)
			if p.body != nil {
				message += p.body(i)
			}
			if p.content != nil {
				content = p.content(i)
			}
			im.commit(moment(i, commits), message)
			for _, path := range p.paths() {
				im.file(path, content)
			}
		}
	})
}

// ledger writes a year of verdicts, of about 520 bytes each.
func (d dice) ledger(path string, p project, verdicts int) error {
	return appendTo(path, func(out *sink) {
		for i := range verdicts {
			d.verdict(out, p, moment(i, verdicts))
		}
	})
}

// Tick appends verdicts given just before Now. Each value of tick gives other ones.
func Tick(path string, tick, verdicts int) error {
	d := newDice("tick", tick)
	return appendTo(path, func(out *sink) {
		for range verdicts {
			d.verdict(out, d.shop(), Now.Add(-time.Second))
		}
	})
}

func (d dice) verdict(out *sink, p project, at time.Time) {
	artifact, verdict := "code", "PASS"
	if d.oneIn(10) {
		artifact = "design"
	}
	if d.oneIn(5) {
		verdict = d.pick("FAIL", "FAIL", "FAIL", "ESCALATED")
	}
	out.printf(`{"schema_version":2,"run_id":"%08x-%04x-7%03x-8%03x-%012x",`,
		at.UnixMilli()>>16, at.UnixMilli()&0xffff, d.IntN(1<<12), d.IntN(1<<12), d.Uint64()>>16)
	out.printf(`"skill":%q,"repo":%q,"tier":"A","artifact_type":%q,"verdict":%q,"confidence":%v,`,
		d.pick(skills...), p.repo, artifact, verdict, float64(d.between(45, 99))/100)
	out.printf(`"artifact_hash":"%016x%016x%016x%016x","gated_files":["%s"],`,
		d.Uint64(), d.Uint64(), d.Uint64(), d.Uint64(), strings.Join(p.paths(), `","`))
	out.printf(`"findings_count":%d,"rounds":%d,"severity_histogram":{"fatal":0,"significant":0,"minor":%d,"nit":0},`,
		d.IntN(5), d.between(1, 3), d.IntN(4))
	predicate := "null"
	if p.predicate != nil {
		predicate = strconv.Quote(p.predicate())
	}
	out.printf(`"timestamp":%q,"backfilled":false,"predicted_falsifier":%s}`+"\n", timestamp.Format(at), predicate)
}
