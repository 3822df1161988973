package history

import (
	"context"
	"database/sql"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

//go:embed prompts/judge.txt
var judgePrompt string

const (
	longestPrompt = 12_000 // bytes
	longestWhy    = 300
)

type judgement struct {
	ingest.Derived
	Fix     string  `json:"fix"`
	Word    Word    `json:"word"`
	Culprit *string `json:"culprit,omitempty"`
	Why     *string `json:"why,omitempty"`
	Model   string  `json:"model"`
}

var judgementFormat = ingest.Learned[judgement]("judged culprit", "culprit_judgement_rows", "corrected_changes_mark")

// Judging has a model say whether repairs mend a fault, and choose among their suspects.
type Judging struct {
	Model *model.Model
	Limit int
	// IsAudit asks about repairs whose culprit a trailer names, in place of those whose culprit is open.
	IsAudit bool
	// Said counts the answers.
	Said map[Word]int
}

// shownCommit is a repair or one of its suspects, as a model sees it.
type shownCommit struct {
	ID            int64
	Hash, Message string
	// Facts says where the repair stands, or how a suspect is tied to it.
	Facts string
	patch blame.Patch
}

// lineup is a repair with its likeliest suspects.
type lineup struct {
	repair   shownCommit
	suspects []shownCommit
}

// Run asks about the repairs that no model has answered for, and keeps each answer as it comes.
func (j *Judging) Run(ctx context.Context, env ingest.Env) error {
	type pending struct {
		ID, RepoID int64
		Path       string
	}
	repairs, err := store.Select[pending](ctx, env.DB, queries.SQL("repairs_to_judge"), sql.Named("is_audit", j.IsAudit), sql.Named("most", j.Limit))
	if err != nil {
		return err
	}
	j.Said = map[Word]int{}
	var questions []model.Question[judgement]
	for len(repairs) > 0 {
		var ids []int64
		first := repairs[0]
		for ; len(repairs) > 0 && repairs[0].RepoID == first.RepoID; repairs = repairs[1:] {
			ids = append(ids, repairs[0].ID)
		}
		lineups, err := j.readLineups(ctx, env.DB, first.Path, ids)
		if err != nil {
			return err
		}
		for _, l := range lineups {
			questions = append(questions, j.question(ctx, env, l))
		}
	}
	return model.Ask(ctx, env, j.Model, questions)
}

func (j *Judging) readLineups(ctx context.Context, db *store.DB, path string, fixIDs []int64) ([]lineup, error) {
	source, err := SourceAt(ctx, db, path)
	if err != nil {
		return nil, err
	}
	clones, err := openClones(ctx, db, source)
	if err != nil {
		return nil, err
	}
	defer clones.close()
	g, err := loadGraph(ctx, db, source.ID, nil)
	if err != nil {
		return nil, err
	}
	lineups := make([]lineup, len(fixIDs))
	for i, fixID := range fixIDs {
		commits, err := store.Select[shownCommit](ctx, db, queries.SQL("repair_and_suspects"), sql.Named("fix_id", fixID), sql.Named("is_audit", j.IsAudit))
		if err != nil {
			return nil, err
		}
		lineups[i] = lineup{commits[0], commits[1:]}
	}
	return lineups, clones.fullest().Each(ctx, len(lineups), func(repo *gitlog.Repo, i int) (err error) {
		l := &lineups[i]
		l.repair.patch, err = blame.ReadPatch(repo, g.byID[l.repair.ID], g.role, nil)
		for k := 0; err == nil && k < len(l.suspects); k++ {
			l.suspects[k].patch, err = blame.ReadPatch(repo, g.byID[l.suspects[k].ID], g.role, l.repair.patch)
			l.suspects[k].patch.RelateTo(l.repair.patch)
		}
		return err
	})
}

func letter(i int) string { return string(rune('A' + i)) }

// prompt gives each suspect about room bytes, and the repair more.
func (l lineup) prompt(room int) string {
	text := judgePrompt + strings.TrimSuffix("\n# The repair: "+l.repair.Facts, ": ") + "\n" + l.repair.quote(3*room)
	for i, suspect := range l.suspects {
		text += fmt.Sprintf("\n# Suspect %s: %s\n%s", letter(i), suspect.Facts, suspect.quote(room))
	}
	return text
}

func (c shownCommit) quote(room int) string {
	message := render.Shorten(strings.Join(strings.Fields(strings.Replace(blame.Blind(c.Message), "\n\n", " — ", 1)), " "), 60+room/4)
	var quoted strings.Builder
	for line := range strings.Lines(message + "\n" + c.patch.Text(max(0, room-len(message)))) {
		quoted.WriteString("|" + render.EscapeExcept(strings.TrimSuffix(line, "\n"), "\t") + "\n")
	}
	return quoted.String()
}

func (j *Judging) question(ctx context.Context, env ingest.Env, l lineup) model.Question[judgement] {
	room := j.Model.Fit(longestPrompt, l.prompt)
	for len(l.prompt(room)) > longestPrompt {
		room = room * 19 / 20
	}
	words := map[string]Word{"none": None, "no fault": NotAFix}
	choices := []string{"none", "no fault"}
	for i := range l.suspects {
		choices = append(choices, strings.ToLower(letter(i)))
	}
	return model.Question[judgement]{
		Prompt: l.prompt(room),
		Parse: func(answer jsonl.Value) (judgement, error) {
			r := jsonl.NewRecord(answer)
			r.Require("culprit")
			choice := ingest.Value(r.OneOf("culprit", choices))
			judged := judgement{Fix: l.repair.Hash, Word: words[choice], Model: j.Model.Name}
			judged.Why = store.Null(render.Shorten(ingest.Value(r.Text("why")), longestWhy))
			if i := slices.Index(choices, choice) - len(words); i >= 0 {
				judged.Word, judged.Culprit = Culprit, &l.suspects[i].Hash
			}
			return judged, r.Err()
		},
		Keep: func(judged judgement) error {
			j.Said[judged.Word]++
			return ingest.Learn(context.WithoutCancel(ctx), env, judgementFormat, judged)
		},
	}
}
