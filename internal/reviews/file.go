package reviews

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// Kind reads a saved list of pull requests.
var Kind = ingest.Kind{
	Name:    "pulls",
	Clues:   clues,
	Locate:  ingest.LocateFile,
	Read:    readFile,
	Pending: ingest.FileSize,
}

var listName = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:pulls?|prs)(?:[^a-z].*)?\.jsonl?$`)

var clues = ingest.Clues{
	// An empty list has only its name to go by.
	Name: func(path string) (ingest.Fit, error) {
		if listName.MatchString(filepath.Base(path)) {
			return ingest.Faint, nil
		}
		return ingest.NoFit, nil
	},
	Lines: append([]ingest.Telltale{
		{Fit: ingest.Good, Pattern: regexp.MustCompile(`(?i)"(?:mergedAt|mergeCommit|headRefOid|authorAssociation)"\s*:|"is_bot"\s*:\s*\w+\s*,\s*"login"`)},
		// A list that was saved with too few fields should be told which it needs.
		{Fit: ingest.Faint, Pattern: regexp.MustCompile(`^(?:\[\s*)?\{.*"url"\s*:\s*"[^"]*/pulls?/\d+"|^\[\s*\{.*"number"\s*:\s*\d|^\[\{"(?:author|body)":`)},
	}, otherForges...),
}

// otherForges tell the lists that calib cannot read, whose owners gh would be of no use to.
var otherForges = []ingest.Telltale{
	otherForge("GitLab", `"iid"\s*:\s*"?\d+"?\s*,\s*(?:$|"(?:project_?[iI]d|title|state|webUrl)")|"web_?[uU]rl"\s*:\s*"[^"]*/merge_requests/\d+"`),
	otherForge("Bitbucket", `"type"\s*:\s*"pullrequest"|"fromRef"\s*:\s*\{`),
	otherForge("Azure DevOps", `"pullRequestId"\s*:\s*\d+\s*,\s*(?:$|"(?:codeReviewId|status|repository|remoteUrl)")|"sourceRefName"\s*:\s*"refs/`),
}

func otherForge(name, telltale string) ingest.Telltale {
	return ingest.Telltale{Fit: ingest.Strong, Pattern: regexp.MustCompile(telltale), Refusal: "is a list from " + name +
		", and calib reads only GitHub's; ingest the clone alone, where reviews in commit messages count, or log them with `calib record`"}
}

// SaveCommand prints the list that Kind reads.
const SaveCommand = "gh pr list --state closed --limit 1000 --json number,url,title,body,author,mergedAt,closedAt,mergeCommit,headRefOid,reviews,comments"

const saveAdvice = "save the list with `" + SaveCommand + "`"

var (
	// Without neededFields nothing can be judged. Without wantedFields some reviews are missed or miscounted.
	neededFields = []string{"url", "mergedAt", "mergeCommit", "reviews"}
	wantedFields = []string{"body", "author", "headRefOid", "comments"}
)

func readFile(ctx context.Context, run *ingest.Run) error {
	path := run.Source.Path
	fingerprint, err := ingest.FingerprintFile(path)
	if err != nil {
		return err
	}
	return run.Mirror(ctx, pullFormat, ingest.Document{
		Path: path, Fingerprint: fingerprint, IsIncrement: true,
		Open: func() (string, records, error) {
			news, err := newCopies(ctx, run, objects(ctx, run, path))
			return "", news, err
		},
	})
}

// copies holds the fingerprint of each pull request's last copy, by its identity.
type copies map[string]string

func (c copies) add(raw string) {
	identity, fingerprint := identify(raw)
	c[identity] = fingerprint
}

// identify knows a record by its URL or, if it has none, by its text.
func identify(raw string) (identity, fingerprint string) {
	fingerprint = ingest.Fingerprint(raw)
	if url := jsonl.Members(gjson.Parse(raw))["url"]; url.Str != "" {
		return ingest.Fingerprint(strings.ToLower(url.Str)), fingerprint
	}
	return fingerprint, fingerprint
}

// newCopies keeps the records that would change what is stored of a file. A list is saved with the
// newest first, so its start differs each time while most of it does not.
func newCopies(ctx context.Context, run *ingest.Run, all records) (records, error) {
	listed, err := survey(run, all)
	if err != nil {
		return nil, err
	}
	stored := copies{}
	err = store.Each(ctx, run.DB, func(raw string) error {
		stored.add(raw)
		return nil
	}, `SELECT raw FROM file_reads CROSS JOIN event_rows ON id BETWEEN first_event_id AND last_event_id
		WHERE source_id = ? ORDER BY file_reads.read_id, id`, run.Source.ID)
	return func(yield func(ingest.Record, error) bool) {
		for record, err := range all {
			identity, fingerprint := identify(record.Raw)
			if err == nil && (fingerprint != listed[identity] || fingerprint == stored[identity]) {
				continue
			}
			if stored[identity] = fingerprint; !yield(record, err) {
				return
			}
		}
	}, err
}

// survey reads a file through, and refuses it if none of its objects has the fields that are needed.
func survey(run *ingest.Run, all records) (copies, error) {
	path, listed := run.Source.Path, copies{}
	var refusal error
	isFit := false
	for record, err := range all {
		if err != nil {
			return nil, err
		}
		if listed.add(record.Raw); isFit {
			continue
		}
		for _, forge := range otherForges {
			if forge.Pattern.MatchString(record.Raw) {
				return nil, fmt.Errorf("%s %s", path, forge.Refusal)
			}
		}
		value, err := jsonl.ParseObject(record.Raw)
		first := object{members: jsonl.Members(value)}
		if isFit = first.lacks(neededFields) == ""; !isFit && refusal == nil {
			if err == nil {
				err = fmt.Errorf("the pull requests lack %s", first.lacks(slices.Concat(neededFields, wantedFields)))
			}
			refusal = fmt.Errorf("%s:%d: %w; %s", path, record.Line, err, saveAdvice)
		}
		if missing := first.lacks(wantedFields); isFit && missing != "" {
			run.Console.Warnf("%s: the pull requests lack %s, so reviews may be missed; %s", path, missing, saveAdvice)
		}
	}
	if isFit {
		return listed, nil
	}
	return listed, refusal
}
