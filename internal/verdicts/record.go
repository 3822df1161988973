package verdicts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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

// Recording is a verdict as it was given, with where and when.
type Recording struct {
	// Fields take the place of the same keys of Draft, which may be nil.
	Fields
	Draft Draft
	// Ledger is a directory, or empty for the default ledger.
	Ledger, WorkTree string
	Now              time.Time
}

// Record appends the verdict to its ledger, unless its identity is there already.
func (r Recording) Record(ctx context.Context, out *console.Console) (Recorded, error) {
	err := r.anchor(r.WorkTree)
	if err == nil && r.Ledger == "" {
		r.Ledger, err = DefaultDir()
	}
	if err == nil {
		err = json.Unmarshal([]byte(jsonl.Marshal(r.Fields)), &r.Draft)
	}
	if err != nil {
		return Recorded{}, err
	}
	recorded, err := r.Draft.record(ctx, out, r.Ledger, r.Draft.complete(filepath.Base(r.WorkTree), r.Now))
	if err == nil {
		r.warnIfFutile(out, r.WorkTree)
	}
	return recorded, err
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
		if isThere, err := ledger.holds(v); err != nil || isThere {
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

func (l Ledger) holds(wanted verdict) (bool, error) {
	file, err := os.Open(l.Runs)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer file.Close()
	for lines, runID := jsonl.NewReader(file), []byte(wanted.RunID); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return false, nil
		} else if err != nil {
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
