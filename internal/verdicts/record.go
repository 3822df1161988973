package verdicts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

// Recorded says what became of a verdict.
type Recorded struct {
	Ledger, Hash, RunID, Skill string
	// IsNew is false if the ledger had the identity already.
	IsNew bool
}

// Sentence says so to a person.
func (r Recorded) Sentence() string {
	if r.IsNew {
		return fmt.Sprintf("recorded %.12s in %s", r.Hash, r.Ledger)
	}
	return fmt.Sprintf("%.12s is in %s already; nothing was written", r.Hash, r.Ledger)
}

// Recording is a verdict as it was given, with where and when.
type Recording struct {
	// Fields take the place of the same keys of Draft, which may be nil.
	Fields
	Draft Draft
	// Ledger is a directory, or empty for the default ledger.
	Ledger, WorkTree string
	Now              time.Time
	Guard            ingest.Guard
}

// Record appends the verdict to its ledger, unless its identity is there already.
func (r Recording) Record(ctx context.Context, out *console.Console) (Recorded, error) {
	r.Files = slices.Concat(r.Files, r.File)
	for i, file := range r.Files {
		r.Files[i] = fromRoot(r.WorkTree, file)
	}
	changed, err := r.lookUpCommit()
	if err == nil && r.Ledger == "" {
		r.Ledger, err = DefaultDir()
	}
	if err == nil {
		err = json.Unmarshal([]byte(jsonl.Marshal(r.Fields)), &r.Draft)
	}
	if err != nil {
		return Recorded{}, err
	}
	if len(changed) > 0 {
		fill(r.Draft, "gated_files", changed)
	}
	// Asking the database would make a gate wait for it, so a file that plainly holds verdicts is not asked about.
	if runs := filepath.Join(r.Ledger, RunsFile); ingest.FileSize(runs) > 0 && !clues.Matches(runs) {
		if err := r.Guard(ctx, runs, RunsFile); err != nil {
			return Recorded{}, err
		}
	}
	recorded, err := r.Draft.record(ctx, out, r.Ledger, r.Draft.complete(filepath.Base(r.WorkTree), r.Now))
	if err == nil {
		r.warnIfFutile(out, changed)
	}
	return recorded, err
}

// lookUpCommit returns the files that the verdict's commit changed, if it has one that is here.
func (r *Recording) lookUpCommit() (changed []string, err error) {
	name := cmp.Or(r.Commit, r.Draft.text("commit"))
	if name == "" {
		return nil, nil
	}
	hash, changed, err := commitIn(r.WorkTree, name)
	if r.Commit == "" && errors.Is(err, ErrNoCommit) {
		return nil, nil // a gate's JSON is recorded whatever it holds
	}
	r.Commit = hash
	return changed, err
}

// warnIfFutile says so if flags have made a verdict that can never be scored, or never be refuted.
func (r Recording) warnIfFutile(out *console.Console, changed []string) {
	if r.Skill == "" || r.Verdict != "PASS" && r.Verdict != "FAIL" {
		return
	}
	if ingest.Value(r.Confidence) < 0.5 {
		out.Notef("This verdict will not be scored: it needs a --confidence from 0.5 to 1.")
	}
	switch namesChange := r.Commit != "" || r.PullRequest != nil; {
	case cmp.Or(r.ArtifactType, "code") != "code":
	case r.Commit != "" && len(r.Files)+len(changed) == 0:
		out.Notef("The verdict names no file: the commit %.12s is not in this work tree, or what it changed is unknown.", r.Commit)
	case namesChange || r.Predicate != "":
	case r.Verdict == "FAIL":
		out.Notef("Nothing can refute this FAIL; give --commit or --pull-request to have it judged by its change.")
	case len(r.Files) == 0:
		out.Notef("No fix can refute this verdict, since it names no file.")
	}
	if r.Repo == "" {
		warnOfMissing(out, r.WorkTree, r.Files, changed)
	}
}

func (d Draft) record(ctx context.Context, out *console.Console, dir string, overflow []string) (Recorded, error) {
	event := ingest.Event{Record: ingest.Record{Raw: d.line()}}
	v, err := parseVerdict(&event)
	if err = cmp.Or(err, checkSize(event.Raw)); err != nil {
		return Recorded{}, fmt.Errorf("nothing was recorded: %w", err)
	}
	for _, warning := range event.Warnings() {
		out.Warnf("%s", warning)
	}
	if row := predicateOf(v); row != nil && row.Form == nil {
		out.Warnf("predicted_falsifier %q will never fire; write it like \"fix touching api/*.go within 30d\"", row.Text)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Recorded{}, explainWrite(err)
	}
	ledger, hash := Open(ingest.Source{Path: dir}), EntryHash(v.RunID, v.Skill)
	recorded := Recorded{Ledger: dir, Hash: hex.EncodeToString(hash[:]), RunID: v.RunID, Skill: v.Skill}
	err = withLock(ctx, out, ledger.Runs, holder{v.RunID, v.Skill}, func() error {
		if isThere, err := ledger.holds(ctx, v); err != nil || isThere {
			return err
		}
		if err := ledger.writeOverflow(out, v, overflow); err != nil {
			return err
		}
		recorded.IsNew = true
		return appendLines(ledger.Runs, []string{event.Raw})
	})
	return recorded, err
}

func (l Ledger) holds(ctx context.Context, wanted verdict) (bool, error) {
	runID := []byte(wanted.RunID)
	for line, err := range jsonl.FileLines(l.Runs) {
		if err = cmp.Or(err, ctx.Err()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
		if !bytes.Contains(line.Text, runID) && bytes.IndexByte(line.Text, '\\') < 0 {
			continue // only an escape could spell the id another way
		}
		v, err := parseVerdict(&ingest.Event{Record: ingest.LineRecord(line)})
		if err == nil && v.RunID == wanted.RunID && v.Skill == wanted.Skill {
			return true, nil
		}
	}
	return false, nil
}

func (l Ledger) writeOverflow(out *console.Console, v verdict, paths []string) error {
	if paths == nil {
		return nil
	}
	file := l.overflowFile(v.RunID, v.Skill)
	if file == "" {
		out.Warnf("only the first %d paths are kept, because run_id and skill cannot form a file name for the rest", mostPaths)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return explainWrite(err)
	}
	return atomicfile.WriteBytes(file, []byte(strings.Join(paths, "\n")+"\n"))
}
