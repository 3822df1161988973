package verdicts

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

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

func set[T any](draft Draft, key string, value T) { draft[key] = json.RawMessage(jsonl.Marshal(value)) }

func fill[T any](draft Draft, key string, value T) {
	if _, isGiven := draft[key]; !isGiven {
		set(draft, key, value)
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
	set(d, "schema_version", 2)
	set(d, "repo", cmp.Or(d.text("repo"), repo))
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
		set(d, "highest_finding", render.Clip(finding, longestFinding))
	}
	var paths []string
	if _ = json.Unmarshal(d["gated_files"], &paths); len(paths) <= mostPaths {
		return nil
	}
	set(d, "gated_files", paths[:mostPaths])
	set(d, "gated_files_truncated", len(paths)-mostPaths)
	return paths
}
