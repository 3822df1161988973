package verdicts

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/timestamp"
)

// EntryHash joins all of a ledger's files.
func EntryHash(runID, skill string) [sha256.Size]byte {
	return sha256.Sum256([]byte(runID + ":" + skill))
}

// Identity returns the run id and skill of a line, or nothing if it is no verdict.
func Identity(line string) string {
	v, err := parseVerdict(&ingest.Event{Record: ingest.Record{Raw: line}})
	if err != nil {
		return ""
	}
	return v.RunID + ":" + v.Skill
}

// profile is what scoring looks at. It is a map key, so absence is a zero value or a flag.
type profile struct {
	ledgerID                        int64
	Repo, Skill, ArtifactType, Call string
	Confidence                      float64
	hasConfidence, isBackfilled     bool
	// isIrrefutable is set if nothing in git could ever be held against the verdict.
	isIrrefutable             bool
	namesChange, hasPredicate bool
}

func (p profile) size() int { return len(p.Repo) + len(p.Skill) + len(p.ArtifactType) + len(p.Call) }

// What is indexed takes many times its length in memory, so the limit on a line is not enough for it.
const (
	mostPathsRead    = 250_000
	mostPathBytes    = 16 << 20
	mostProfileBytes = 64 << 10
)

// verdict is a line of runs.jsonl. Wrongly typed fields read as absent.
type verdict struct {
	profile
	RunID        string
	madeUs       *int64
	paths        []string
	isTruncated  bool
	commit       string
	pullRequest  int64
	artifactHash string
	predicate    string
}

func parseVerdict(event *ingest.Event) (verdict, error) {
	object, err := jsonl.ParseObject(event.Raw)
	if err != nil {
		return verdict{}, err
	}
	v := verdict{profile: profile{ledgerID: event.SourceID}}
	var confidence, madeAt, gated jsonl.Value
	var misnamed string
	for key, value := range jsonl.Fields(object) {
		switch key {
		case "run_id":
			v.RunID = value.Str
		case "skill":
			v.Skill = value.Str
		case "repo":
			v.Repo = strings.TrimSpace(value.Str)
		case "artifact_type":
			v.ArtifactType = strings.ToLower(strings.TrimSpace(value.Str))
		case "verdict":
			v.Call = strings.ToUpper(strings.TrimSpace(value.Str))
		case "confidence":
			confidence = value
		case "timestamp":
			madeAt = value
		case "gated_files":
			gated = value
		case "files", "paths", "gatedfiles", "gated_file", "gated-files":
			misnamed = key
		case "gated_files_truncated":
			v.isTruncated = value.Num > 0
		case "backfilled":
			v.isBackfilled = isTrue(key, value, event)
		case "artifact_hash":
			v.artifactHash = value.Str
		case "predicted_falsifier":
			v.predicate = strings.TrimSpace(value.Str)
		case "commit":
			v.commit = strings.ToLower(strings.TrimSpace(value.Str))
		case "pull_request":
			v.readPullRequest(value, event)
		}
	}
	if strings.TrimSpace(v.RunID) == "" || strings.TrimSpace(v.Skill) == "" {
		return verdict{}, errors.New("a verdict needs run_id and skill, both as text that is not blank")
	}
	if v.size() > mostProfileBytes {
		return verdict{}, fmt.Errorf("repo, skill, artifact_type and verdict come to more than %d KiB; shorten them", mostProfileBytes>>10)
	}
	if v.Skill != strings.TrimSpace(v.Skill) { // trimming it would change the entry hash
		event.Warnf("skill %.40q has white space around it, so it is scored as a skill of its own", v.Skill)
	}
	v.Repo = cmp.Or(v.Repo, "unknown")
	v.readConfidence(confidence, event)
	v.readTime(madeAt, event)
	if v.readPaths(gated, event); len(v.paths) > mostPathsRead || len(gated.Raw)+len(event.Attachment) > mostPathBytes {
		return verdict{}, fmt.Errorf("gated_files holds more than %d paths or %d MiB; list only the files that were reviewed",
			mostPathsRead, mostPathBytes>>20)
	}
	if misnamed != "" && jsonl.IsNull(gated) {
		event.Warnf("%q is not read; name it gated_files, or no fix can match this verdict", misnamed)
	}
	return v, nil
}

// isTrue warns of a value such as "true" or 1, which a person would expect to count.
func isTrue(key string, value jsonl.Value, event *ingest.Event) bool {
	if !value.IsBool() && !jsonl.IsNull(value) {
		event.Warnf("%s is %.40s, which reads as false; write true or false without quotes", key, value.Raw)
	}
	return jsonl.IsTrue(value)
}

var decimal = regexp.MustCompile(`^\s*[-+]?(?:\d+\.?\d*|\.\d+)\s*$`)

func (v *verdict) readConfidence(value jsonl.Value, event *ingest.Event) {
	switch {
	case jsonl.IsNull(value):
		return
	case jsonl.IsNumber(value) && !math.IsInf(value.Num, 0):
		v.Confidence = value.Num
	case decimal.MatchString(value.Str):
		v.Confidence, _ = strconv.ParseFloat(strings.TrimSpace(value.Str), 64)
	default:
		event.Warnf("confidence %.40s is not a number such as 0.85; left out of the score", value.Raw)
		return
	}
	v.hasConfidence = true
	if v.Confidence < 0 || v.Confidence > 1 {
		event.Warnf("confidence %.40s is outside 0..1 (write 85%% as 0.85); left out of the score", value.Raw)
	}
}

func (v *verdict) readTime(value jsonl.Value, event *ingest.Event) {
	if made, err := timestamp.Parse(value.Str); err == nil {
		v.madeUs = new(made.UnixMicro())
	} else if !jsonl.IsNull(value) {
		event.Warnf("timestamp %.40s is not ISO 8601, such as 2026-03-14T09:30:00Z; neither matched nor scored", value.Raw)
	}
}

func (v *verdict) readPullRequest(value jsonl.Value, event *ingest.Event) {
	if v.pullRequest = 0; jsonl.IsNull(value) {
		return
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(value.String()), "#"), 10, 64)
	if err != nil || number < 1 {
		event.Warnf("pull_request %.40s is not a number such as 412; it is ignored", value.Raw)
		return
	}
	v.pullRequest = number
}
