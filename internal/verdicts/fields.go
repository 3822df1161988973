package verdicts

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Fields are the parts of a verdict that `calib record` takes as flags, under their keys in the ledger.
type Fields struct {
	Files        []string `json:"gated_files,omitempty" arg:"" optional:"" name:"file" help:"The files that were reviewed, relative to the repository's root (default: those that --commit changed)."`
	Skill        string   `json:"skill,omitempty" placeholder:"NAME" help:"Who gave the verdict."`
	Verdict      string   `json:"verdict,omitempty" placeholder:"VERDICT" help:"PASS, FAIL, STAGNATION, ESCALATED, ARCHITECTURAL or SUSTAINED_REGRESSION."`
	Confidence   *float64 `json:"confidence,omitempty" type:"share" placeholder:"P" help:"The chance that the verdict is right. It is scored from 0.5 to 1."`
	File         []string `json:"-" sep:"none" aliases:"gated-file" placeholder:"PATH" help:"A reviewed file, as a flag. Repeatable."`
	RunID        string   `json:"run_id,omitempty" name:"run-id" placeholder:"ID" help:"With the skill, the verdict's identity (default: a new UUIDv7)."`
	Repo         string   `json:"repo,omitempty" placeholder:"NAME" help:"The repository (default: this work tree's directory name)."`
	ArtifactType string   `json:"artifact_type,omitempty" placeholder:"TYPE" help:"code (default), design, plan, hypothesis, mockup, translation or other."`
	ArtifactHash string   `json:"artifact_hash,omitempty" placeholder:"HEX" help:"The SHA-256 of what was reviewed."`
	Commit       string   `json:"commit,omitempty" placeholder:"SHA" help:"The commit that was reviewed: a hash, HEAD, a branch or a tag."`
	PullRequest  *int64   `json:"pull_request,omitempty" placeholder:"N" help:"The number of the pull request that was reviewed."`
	Predicate    string   `json:"predicted_falsifier,omitempty" aliases:"predicted-falsifier" placeholder:"TEXT" help:"What would refute it, such as 'fix touching api/*.go within 30d'."`
	Comment      string   `json:"comment,omitempty" placeholder:"TEXT" help:"Anything else."`
}

var (
	hexHash       = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)
	verdictNames  = []string{"PASS", "FAIL", "STAGNATION", "ESCALATED", "ARCHITECTURAL", "SUSTAINED_REGRESSION"}
	artifactTypes = []string{"code", "design", "plan", "hypothesis", "mockup", "translation", "other"}
)

// ErrNoCommit is returned for a --commit that names none.
var ErrNoCommit = errors.New("is no hash, branch or tag of this repository; give at least 7 hex digits")

// Check tidies the letter case, and refuses what no verdict may hold.
func (f *Fields) Check() error {
	f.Verdict, f.ArtifactType = strings.ToUpper(f.Verdict), strings.ToLower(f.ArtifactType)
	switch {
	case (f.Skill != "" || f.Verdict != "") && !slices.Contains(verdictNames, f.Verdict):
		return fmt.Errorf("--verdict must be one of %s", strings.Join(verdictNames, ", "))
	case f.ArtifactType != "" && !slices.Contains(artifactTypes, f.ArtifactType):
		return fmt.Errorf("--artifact-type must be one of %s", strings.Join(artifactTypes, ", "))
	case f.PullRequest != nil && *f.PullRequest < 1:
		return fmt.Errorf("--pull-request %d is no pull request's number; they start at 1", *f.PullRequest)
	}
	return nil
}
