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
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

const (
	mostPaths      = 500
	longestFinding = 256
)

// fieldOrder is how a verdict's keys are written. Others follow, sorted.
var fieldOrder = []string{
	"schema_version", "run_id", "skill", "repo", "tier", "artifact_type", "verdict", "confidence", "artifact_hash",
	"chunk_hash", "gated_files", "gated_files_truncated", "findings_count", "severity_histogram", "highest_finding",
	"would_have_shipped_without_gate", "rounds", "timestamp", "backfilled", "falsified", "falsified_by", "comment",
	"predicted_falsifier",
}

// Draft is a verdict to be written. It keeps keys that calib does not know.
type Draft map[string]json.RawMessage

// ParseDraft reads a verdict that is given as JSON.
func ParseDraft(text string) (Draft, error) {
	if _, err := jsonl.ParseObject(strings.TrimSpace(text)); err != nil {
		return nil, err
	}
	draft := Draft{}
	return draft, json.Unmarshal([]byte(text), &draft)
}

// Set gives a key a value.
func Set[T any](draft Draft, key string, value T) { draft[key] = json.RawMessage(jsonl.Marshal(value)) }

func fill[T any](draft Draft, key string, value T) {
	if _, isGiven := draft[key]; !isGiven {
		Set(draft, key, value)
	}
}

func (d Draft) text(key string) (text string) {
	_ = json.Unmarshal(d[key], &text) // anything but a string reads as empty
	return text
}

func (d Draft) line() string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(d)), func(key string) bool { return slices.Contains(fieldOrder, key) })
	var members []string
	for _, key := range slices.Concat(fieldOrder, others) {
		members = append(members, jsonl.Marshal(key)+":"+jsonl.Marshal(d[key]))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// complete fills what a writer must, and returns the whole list of paths if it had to be cut.
func (d Draft) complete(repo string, now time.Time) (overflow []string) {
	Set(d, "schema_version", 2)
	Set(d, "repo", cmp.Or(d.text("repo"), repo))
	fill(d, "run_id", uuid.Must(uuid.NewV7()).String())
	fill(d, "timestamp", timestamp.Format(now))
	fill(d, "tier", "A")
	fill(d, "artifact_type", "code")
	fill(d, "backfilled", false)
	fill(d, "gated_files", []string{})
	fill(d, "gated_files_truncated", 0)
	var severities *struct{ Fatal, Significant int }
	if json.Unmarshal(d["severity_histogram"], &severities) == nil && severities != nil {
		fill(d, "would_have_shipped_without_gate", severities.Fatal+severities.Significant >= 1)
	}
	if finding := d.text("highest_finding"); finding != "" {
		Set(d, "highest_finding", render.Clip(finding, longestFinding))
	}
	var paths []string
	if _ = json.Unmarshal(d["gated_files"], &paths); len(paths) <= mostPaths {
		return nil
	}
	Set(d, "gated_files", paths[:mostPaths])
	Set(d, "gated_files_truncated", len(paths)-mostPaths)
	return paths
}

// Recorded says what became of a verdict.
type Recorded struct {
	Hash, RunID, Skill string
	// IsNew is false if the ledger had the identity already.
	IsNew bool
}

// Record appends a verdict to the ledger in dir, unless its identity is there already.
func Record(ctx context.Context, out *console.Console, dir string, draft Draft, repo string, now time.Time) (Recorded, error) {
	overflow := draft.complete(repo, now)
	event := ingest.Event{Record: ingest.Record{Raw: draft.line()}}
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
	recorded := Recorded{Hash: hex.EncodeToString(hash[:]), RunID: v.RunID, Skill: v.Skill}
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
