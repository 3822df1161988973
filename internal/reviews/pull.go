package reviews

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/jsonl"
)

// pull is a pull request, as its rows.
type pull struct {
	pullRow
	remarks []remarkRow
	commits []commitRow
}

type pullRow struct {
	ID, EventID           int64
	URL, RepoSlug, Title  string
	Number                int64
	Author                *string
	MergedUs              *int64
	MergeHash, HeadHash   *string
	CommitCount, ClosedUs *int64
}

type remarkRow struct {
	PullID, Position int64
	Kind, Body       string
	Login, State     *string
	SaidUs, EditedUs *int64
	ReviewedHash     *string
}

type commitRow struct {
	PullID, Position int64
	Hash, Subject    string
	AuthoredUs       *int64
}

var pullURL = regexp.MustCompile(`(?i)^(https?://[^/\s]+/([^/\s]+/[^/\s]+)/pull/(\d{1,15}))(?:[/?#]\S*)?$`)

// parsePull reads an object as `gh pr list` prints it, or as GitHub's GraphQL API gives it.
func parsePull(raw string) (pull, error) {
	value, err := jsonl.ParseObject(raw)
	if err != nil {
		return pull{}, err
	}
	o := object{jsonl.Members(value), &err}
	if missing := o.lacks(neededFields); missing != "" {
		return pull{}, fmt.Errorf("the pull request lacks %s; %s", missing, saveAdvice)
	}
	url := pullURL.FindStringSubmatch(strings.TrimSpace(o.text("url")))
	if url == nil {
		return pull{}, fmt.Errorf("url is %.80s; it must be like https://github.com/owner/name/pull/12", o.get("url").Raw)
	}
	p := pull{pullRow: pullRow{
		URL: url[1], RepoSlug: strings.ToLower(url[2]), Title: o.text("title"), Author: o.login(),
		MergedUs: o.time("mergedAt"), MergeHash: o.child("mergeCommit").hash("oid"), HeadHash: o.hash("headRefOid"),
		ClosedUs: o.time("closedAt"),
	}}
	p.Number, _ = strconv.ParseInt(url[3], 10, 64) // the pattern admits only what fits
	p.remarks = remarksOf(o)
	p.commits, p.CommitCount = commitsOf(o)
	return p, err
}

func remarksOf(pull object) []remarkRow {
	remarks := []remarkRow{{Kind: "description", Body: pull.text("body"), EditedUs: pull.time("lastEditedAt")}}
	for _, review := range pull.list("reviews") {
		remarks = append(remarks, remarkRow{
			Kind: "review", Body: review.text("body"), Login: review.login(), State: review.state(),
			SaidUs: review.time("submittedAt"), EditedUs: review.time("lastEditedAt"), ReviewedHash: review.child("commit").hash("oid"),
		})
	}
	for _, comment := range pull.list("comments") {
		remarks = append(remarks, remarkRow{
			Kind: "comment", Body: comment.text("body"), Login: comment.login(),
			SaidUs: comment.time("createdAt"), EditedUs: comment.time("lastEditedAt"),
		})
	}
	return remarks
}

// listLimit is where GitHub cuts a nested list off.
const listLimit = 100

func commitsOf(pull object) (commits []commitRow, count *int64) {
	for _, commit := range pull.list("commits") {
		if commit.get("commit").Exists() {
			commit = commit.child("commit")
		}
		subject := commit.text("messageHeadline")
		// GitHub moves the end of a long subject into the body.
		if rest, isCut := strings.CutPrefix(commit.text("messageBody"), "…"); isCut && strings.HasSuffix(subject, "…") {
			rest, _, _ = strings.Cut(rest, "\n")
			subject = strings.TrimSuffix(subject, "…") + strings.TrimSpace(rest)
		}
		if hash := commit.hash("oid"); hash != nil {
			commits = append(commits, commitRow{Hash: *hash, Subject: subject, AuthoredUs: commit.time("authoredDate")})
		}
	}
	if total := pull.get("commits").Get("totalCount"); jsonl.IsNumber(total) {
		return commits, new(total.Int())
	} else if len(commits) > 0 && len(commits) != listLimit {
		return commits, new(int64(len(commits)))
	}
	return commits, nil
}
