package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

type recordCmd struct {
	Files        []string `arg:"" optional:"" name:"file" help:"The files that were reviewed, relative to the repository's root."`
	Skill        string   `placeholder:"NAME" help:"Who gave the verdict."`
	Verdict      string   `placeholder:"VERDICT" help:"PASS, FAIL, STAGNATION, ESCALATED, ARCHITECTURAL or SUSTAINED_REGRESSION."`
	Confidence   *float64 `placeholder:"P" help:"The chance that the verdict is right. It is scored from 0.5 to 1."`
	File         []string `sep:"none" aliases:"gated-file" placeholder:"PATH" help:"A reviewed file, as a flag. Repeatable."`
	RunID        string   `name:"run-id" placeholder:"ID" help:"With the skill, the verdict's identity (default: a new UUIDv7)."`
	Repo         string   `placeholder:"NAME" help:"The repository (default: this work tree's directory name)."`
	ArtifactType string   `placeholder:"TYPE" help:"code (default), design, plan, hypothesis, mockup, translation or other."`
	ArtifactHash string   `placeholder:"HEX" help:"The SHA-256 of what was reviewed."`
	Commit       string   `placeholder:"SHA" help:"The commit that was reviewed: a hash, HEAD, a branch or a tag."`
	Predicate    string   `aliases:"predicted-falsifier" placeholder:"TEXT" help:"What would refute it, such as 'fix touching api/*.go within 30d'."`
	Comment      string   `placeholder:"TEXT" help:"Anything else."`
	Ledger       pathFlag `placeholder:"DIR" help:"The ledger's directory (default: $$CRUCIBLE_LEDGER_DIR, or ~/.claude/crucible/ledger)."`
}

func (*recordCmd) Help() string {
	return `Takes the verdict from flags or, without --skill, as one JSON object on standard input. Its time is
the clock's, or --now. A verdict whose run id and skill are in the ledger already is not written again.

Examples:

    calib record --skill code-review --verdict PASS --confidence 0.9 api/auth.go api/token.go
    echo '{"skill":"audit","verdict":"FAIL","confidence":0.7}' | calib record`
}

var (
	commitHash    = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)
	verdictNames  = []string{"PASS", "FAIL", "STAGNATION", "ESCALATED", "ARCHITECTURAL", "SUSTAINED_REGRESSION"}
	artifactTypes = []string{"code", "design", "plan", "hypothesis", "mockup", "translation", "other"}
)

func (c *recordCmd) Validate() error {
	c.Verdict, c.ArtifactType = strings.ToUpper(c.Verdict), strings.ToLower(c.ArtifactType)
	switch {
	case (c.Skill != "" || c.Verdict != "") && !slices.Contains(verdictNames, c.Verdict):
		return fmt.Errorf("--verdict must be one of %s", strings.Join(verdictNames, ", "))
	case c.ArtifactType != "" && !slices.Contains(artifactTypes, c.ArtifactType):
		return fmt.Errorf("--artifact-type must be one of %s", strings.Join(artifactTypes, ", "))
	case c.Confidence != nil && !isProbability(*c.Confidence):
		return fmt.Errorf("--confidence %v is outside 0..1; write 85%% as 0.85", *c.Confidence)
	}
	return nil
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func (c *recordCmd) Run(ctx context.Context, a *app) error {
	workTree, _ := catalog.WorkTree()
	if c.Commit != "" && !commitHash.MatchString(c.Commit) {
		hash := gitlog.Lookup(workTree, c.Commit)
		if hash.IsZero() {
			return usageErrorf("--commit %s is no hash, branch or tag of this repository; give at least 7 hex digits", c.Commit)
		}
		c.Commit = hash.String()
	}
	draft, err := c.draft(ctx, a, workTree)
	ledger := string(c.Ledger)
	if err == nil && ledger == "" {
		ledger, err = verdicts.DefaultDir()
	}
	if err != nil {
		return err
	}
	recorded, err := verdicts.Record(ctx, a.console, ledger, draft, filepath.Base(workTree), a.now)
	if err != nil {
		return err
	}
	c.warnIfFutile(a, workTree)
	sentence := fmt.Sprintf("recorded %.12s in %s", recorded.Hash, ledger)
	if !recorded.IsNew {
		sentence = fmt.Sprintf("%.12s is in %s already; nothing was written", recorded.Hash, ledger)
	}
	return a.summarise(render.NewTable([]string{"hash", "run_id", "skill", "is_new"},
		render.Row{recorded.Hash, recorded.RunID, recorded.Skill, recorded.IsNew}), sentence)
}

// warnIfFutile says so if flags have made a verdict that can never be scored, or never be refuted.
func (c *recordCmd) warnIfFutile(a *app, workTree string) {
	if c.Skill == "" || c.Verdict != "PASS" && c.Verdict != "FAIL" {
		return
	}
	if ingest.Value(c.Confidence) < 0.5 {
		a.console.Notef("This verdict will not be scored: it needs a --confidence from 0.5 to 1.")
	}
	files := slices.Concat(c.Files, c.File)
	if len(files) == 0 && c.Verdict == "PASS" && c.Commit+c.Predicate == "" && cmp.Or(c.ArtifactType, "code") == "code" {
		a.console.Notef("No fix can refute this verdict, since it names no file.")
	}
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(workTree, fromRoot(workTree, file))); c.Repo == "" && (err != nil || info.IsDir()) {
			a.console.Notef("%s is not a file here. A fix must touch that very path: directories and globs are not expanded.", file)
		}
	}
}

func (c *recordCmd) draft(ctx context.Context, a *app, workTree string) (verdicts.Draft, error) {
	draft := verdicts.Draft{}
	if c.Skill == "" {
		text, err := a.readStdin(ctx)
		if err == nil && strings.TrimSpace(text) == "" {
			return nil, usageErrorf("give --skill and --verdict, or a JSON object on standard input; see `calib record --help`")
		}
		if err == nil {
			draft, err = verdicts.ParseDraft(text)
		}
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
	}
	for key, value := range map[string]string{
		"skill": c.Skill, "verdict": c.Verdict, "run_id": c.RunID, "repo": c.Repo, "artifact_type": c.ArtifactType,
		"artifact_hash": c.ArtifactHash, "commit": c.Commit, "predicted_falsifier": c.Predicate, "comment": c.Comment,
	} {
		if value != "" {
			verdicts.Set(draft, key, value)
		}
	}
	if c.Confidence != nil {
		verdicts.Set(draft, "confidence", *c.Confidence)
	}
	if files := slices.Concat(c.Files, c.File); len(files) > 0 {
		for i, file := range files {
			files[i] = fromRoot(workTree, file)
		}
		verdicts.Set(draft, "gated_files", files)
	}
	return draft, nil
}

// fromRoot gives a path as git does. One that exists only as seen from the working directory is taken to mean that.
func fromRoot(root, path string) string {
	if dir, err := ingest.LocatePath(filepath.Dir(path)); err == nil && ingest.Exists(path) && (filepath.IsAbs(path) || !ingest.Exists(filepath.Join(root, path))) {
		if relative, err := filepath.Rel(root, filepath.Join(dir, filepath.Base(path))); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
