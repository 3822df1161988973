package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

type checkCmd struct {
	Rev        string   `arg:"" optional:"" help:"A branch, tag or commit (default: HEAD)."`
	MaxFailure *float64 `type:"share" placeholder:"RATE" help:"Pass only if changes like it are shown to fail less often than this, such as 5%. Otherwise exit 3."`
	Level      []string `sep:"none" placeholder:"REVIEWER=LEVEL" help:"Go only by the changes that got this level, as in cursor-bugbot=low. Repeatable."`

	Record      bool     `xor:"mode" help:"Log the forecast as a verdict of the skill calib-check."`
	PullRequest *int64   `placeholder:"N" help:"With --record: the pull request's number, which a squash leaves as the only tie."`
	Ledger      pathFlag `placeholder:"DIR" help:"With --record: the ledger's directory (default: as for calib record)."`

	Backtest bool `xor:"mode" help:"Replay --max-failure over the settled changes. The filters choose among them."`
	followUp
}

func (c *checkCmd) Validate() error {
	switch {
	case c.Backtest && c.MaxFailure == nil:
		return errors.New("--backtest replays a bound; give one, as in --max-failure 5%")
	case c.Backtest && c.Rev != "":
		return errors.New("--backtest replays the mainline, so name no revision")
	case !c.Backtest && (c.Repo != nil || c.Since.isGiven() || c.Until.isGiven()):
		return errors.New("--repo, --since and --until go with --backtest; a branch is judged in its own clone, by the last year")
	case !c.Record && (c.PullRequest != nil || c.Ledger != ""):
		return errors.New("--pull-request and --ledger go with --record")
	}
	_, err := c.levels()
	return cmp.Or(err, (&verdicts.Fields{PullRequest: c.PullRequest}).Check())
}

func (c *checkCmd) levels() (map[string]string, error) {
	levels := map[string]string{}
	for _, given := range c.Level {
		reviewer, level, _ := strings.Cut(strings.ToLower(given), "=")
		if reviewer, level = strings.TrimSpace(reviewer), strings.TrimSpace(level); reviewer == "" || level == "" || levels[reviewer] != "" {
			return nil, fmt.Errorf("--level %q: give each reviewer one level, as in cursor-bugbot=low", given)
		}
		levels[reviewer] = level
	}
	return levels, nil
}

func (c *checkCmd) policy() store.Settings {
	settings := c.settings()
	settings["max_failure"] = render.Nullable(c.MaxFailure)
	if levels, _ := c.levels(); len(levels) > 0 {
		settings["only_levels"] = jsonl.Marshal(levels)
	}
	return settings
}

func (c *checkCmd) Run(ctx context.Context, a *app) error {
	if c.Backtest {
		return c.backtest(ctx, a)
	}
	here, err := a.findHere(ctx)
	if err != nil {
		return err
	}
	repo, err := gitlog.Open(here.workTree)
	if err != nil {
		return err
	}
	defer repo.Close()
	branch, err := check.FindBranch(repo, here.source, cmp.Or(c.Rev, "HEAD"))
	if err != nil {
		return err
	}
	var judgement check.Judgement
	var verdict verdicts.Fields
	err = here.read(ctx, a, c.policy(), func(db *store.DB, coverage history.RepoCoverage) (err error) {
		if judgement, err = branch.Judge(ctx, db, coverage); err != nil {
			return err
		} else if judgement.IsForecast() {
			verdict = branch.Verdict(judgement, coverage.Repo, c.PullRequest)
		}
		var caution string
		if judgement.Is("pass") {
			caution = check.Limits
		} else if c.Level != nil && judgement.FailureRate == nil {
			caution, err = levelsOnRecord(ctx, db)
		}
		var faults render.Grid
		if err == nil && a.Format.IsForPeople() {
			faults, err = branch.RecentFaults(ctx, db, coverage)
		}
		return cmp.Or(err, a.output(func(p *page) {
			c.writeJudgement(p, branch, judgement, faults)
			a.writeCautions(p, append(history.Coverage{coverage}.Gaps(), caution))
		}))
	})
	if err == nil && c.Record {
		err = c.record(ctx, a, here.workTree, verdict)
	}
	if err == nil && judgement.Is("review") {
		return checkFailedf("%s needs review: %s", branch.Name, judgement.Reason(c.MaxFailure))
	}
	return err
}

func (c *checkCmd) writeJudgement(p *page, branch *check.Branch, j check.Judgement, faults render.Grid) {
	const mostFaults = 5
	row := j.Grid(c.MaxFailure)
	if !p.isForPeople() {
		p.table(row.Table())
		return
	}
	opening := branch.Name
	if j.Is("pass") {
		opening += " may be merged unseen"
	} else if j.Is("review") {
		opening += " needs review"
	}
	p.note(opening + ": " + j.Reason(c.MaxFailure) + ".")
	columns := []string{"class", "code_lines", "similar", "failed", "failure_rate:rate", "failure_rate_low:low", "failure_rate_high:high"}
	if j.Decision != nil {
		columns = append(columns, "decision")
	}
	p.table(row.AsPercent("failure_rate", "failure_rate_low", "failure_rate_high").Table().Showing(columns...))
	p.note(strings.TrimSpace(branch.Basis() + " " + j.Uncounted()))
	title := "Faults of the last year in the files that it touches"
	if len(faults.Rows) > mostFaults {
		title, faults.Rows = fmt.Sprintf("%s: the latest %d of %d", title, mostFaults, len(faults.Rows)), faults.Rows[:mostFaults]
	}
	p.section(title, faults)
}

// levelsOnRecord helps whoever has mistyped --level.
func levelsOnRecord(ctx context.Context, db *store.DB) (string, error) {
	const mostNamed = 12
	report, err := reviews.Read(ctx, db)
	var levels []string
	for _, reviewer := range report.Reviewers {
		for _, level := range reviewer.Levels() {
			levels = append(levels, reviewer.Reviewer+"="+level.Level)
		}
	}
	return "The levels on record are " + cmp.Or(render.List(levels, mostNamed), "none") + "; see `calib reviews --by level`.", err
}

func (c *checkCmd) record(ctx context.Context, a *app, workTree string, verdict verdicts.Fields) error {
	if variable := disablingVariable(); variable != "" {
		a.console.Notef("%s=1, so nothing was recorded", variable)
		return nil
	} else if verdict.Skill == "" {
		a.console.Warnf("nothing was recorded, since there is no forecast for this branch")
		return nil
	}
	recording := verdicts.Recording{Fields: verdict, Ledger: string(c.Ledger), WorkTree: workTree, Now: a.now, Guard: a.outputs().Guard}
	recorded, err := recording.Record(ctx, a.console)
	if err == nil {
		a.console.Notef("%s", recorded.Sentence())
	}
	return err
}
