package reviews

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/calib/calib/internal/gh"
	"github.com/calib/calib/internal/jsonl"
)

// nestedList is one of a pull request's lists, with the fields of its elements.
type nestedList struct{ name, fields string }

var nestedLists = []nestedList{
	{"reviews", "author { login } state body submittedAt lastEditedAt commit { oid }"},
	{"comments", "author { login } body createdAt lastEditedAt"},
	{"commits", "commit { oid messageHeadline messageBody authoredDate }"},
}

func (l nestedList) selection(arguments string) string {
	return fmt.Sprintf("%s(%s) { totalCount pageInfo { hasNextPage endCursor } nodes { %s } }", l.name, arguments, l.fields)
}

// pullQuery asks for some fields of one pull request.
func pullQuery(variables, fields string) string {
	return `query Pull($owner: String!, $name: String!, $number: Int!, $nested: Int!` + variables + `) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) { ` + fields + ` }
  }
}`
}

// pageQuery asks for some fields of a page of pull requests. A bot that pushes the commit itself leaves one closed, not merged.
func pageQuery(variables, fields string) string {
	return `query Page($owner: String!, $name: String!, $first: Int!, $after: String` + variables + `) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: [MERGED, CLOSED], orderBy: {field: UPDATED_AT, direction: DESC}, first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ` + fields + ` }
    }
  }
}`
}

// pullFields are a whole pull request, with the start of its lists.
func pullFields() string {
	fields := "number url title body lastEditedAt updatedAt mergedAt closedAt headRefOid author { login } mergeCommit { oid }"
	for _, list := range nestedLists {
		fields += "\n        " + list.selection("first: $nested")
	}
	return fields
}

// connection is a part of one of GitHub's lists.
type connection struct {
	TotalCount int64             `json:"totalCount"`
	PageInfo   *pageInfo         `json:"pageInfo,omitempty"`
	Nodes      []json.RawMessage `json:"nodes"`
}

type pageInfo struct {
	HasNextPage bool
	EndCursor   string
}

var errIncomplete = errors.New("GitHub's answer lacks a part of the list")

// next returns the cursor that follows a part which was asked for after another, or "" at the end of the list.
func (c connection) next(after string) (string, error) {
	hasHoles := slices.ContainsFunc(c.Nodes, func(node json.RawMessage) bool { return string(node) == "null" })
	switch {
	case c.PageInfo == nil, c.Nodes == nil, hasHoles:
		return "", errIncomplete
	case !c.PageInfo.HasNextPage:
		return "", nil
	case c.PageInfo.EndCursor == "", c.PageInfo.EndCursor == after:
		return "", errIncomplete
	}
	return c.PageInfo.EndCursor, nil
}

const (
	// fullPage is small, because GitHub gives a query 10 seconds.
	fullPage = 25
	// A page that was halved doubles again after this many answers, since one busy pull request may have been the cause.
	answersToGrow = 4
)

// github asks for one repository's pull requests, in pages as large as GitHub can answer.
type github struct {
	repo              gh.Repo
	pageSize, answers int
}

type repositoryAnswer struct {
	Repository struct {
		PullRequests connection
		PullRequest  map[string]json.RawMessage
	}
}

// ask adds the variables that all queries share. GitHub ignores those that a query does not declare.
func (g *github) ask(ctx context.Context, query string, variables ...gh.Variable) (repositoryAnswer, error) {
	for {
		answer, err := gh.Query[repositoryAnswer](ctx, g.repo.Host, query, append(variables,
			gh.Text("owner", g.repo.Owner), gh.Text("name", g.repo.Name),
			gh.Number("first", g.pageSize), gh.Number("nested", min(listLimit, 10*g.pageSize)))...)
		if errors.Is(err, gh.ErrTooMuch) && g.pageSize > 1 {
			g.pageSize, g.answers = g.pageSize/2, 0
			continue
		}
		if g.answers++; g.answers%answersToGrow == 0 {
			g.pageSize = min(fullPage, 2*g.pageSize)
		}
		return answer, err
	}
}

// page is some pull requests, most recently updated first.
type page struct {
	// pulls are whole, as JSON.
	pulls   []string
	skipped []skippedPull
	// total counts all of the repository's, and topUs is the latest update among these.
	total, topUs int64
	// next is the cursor of the next page, or "" if none is needed.
	next string
}

// page fetches what follows a cursor, down to the pull requests that were last updated before a time.
func (g *github) page(ctx context.Context, after string, untilUs int64) (p page, err error) {
	var variables []gh.Variable
	if after != "" {
		variables = append(variables, gh.Text("after", after))
	}
	answer, failure := g.ask(ctx, pageQuery(", $nested: Int!", pullFields()), variables...)
	if err = failure; errors.Is(failure, gh.ErrTooMuch) && answer.Repository.PullRequests.Nodes == nil {
		// The page is down to one pull request. To step over it, its number and its place are enough.
		answer, err = g.ask(ctx, pageQuery("", "number updatedAt"), variables...)
	}
	if err != nil && (!errors.Is(err, gh.ErrTooMuch) || len(answer.Repository.PullRequests.Nodes) == 0) {
		return page{}, err
	}
	listed := answer.Repository.PullRequests
	if p.next, err = listed.next(after); err != nil {
		return page{}, err
	}
	p.total = listed.TotalCount
	for _, node := range listed.Nodes {
		var head struct {
			Number    int
			UpdatedAt time.Time
		}
		if json.Unmarshal(node, &head) != nil || head.UpdatedAt.IsZero() {
			return page{}, errIncomplete
		}
		if head.UpdatedAt.UnixMicro() < untilUs {
			p.next = ""
			break
		}
		p.topUs = max(p.topUs, head.UpdatedAt.UnixMicro())
		if err := p.add(ctx, g, head.Number, node, failure); err != nil {
			return page{}, err
		}
	}
	return p, nil
}

// add takes in a pull request, or skips it if GitHub failed to give all of it. Any other failure is returned.
func (p *page) add(ctx context.Context, g *github, number int, node json.RawMessage, failure error) error {
	var whole string
	if failure == nil {
		whole, failure = g.complete(ctx, number, node)
	}
	switch {
	case failure == nil:
		p.pulls = append(p.pulls, whole)
	case errors.Is(failure, gh.ErrTooMuch), errors.Is(failure, errIncomplete):
		p.skipped = append(p.skipped, skippedPull{Number: number, Reason: failure.Error()})
	default:
		return failure
	}
	return nil
}

// one fetches a pull request by its number, as a page of its own.
func (g *github) one(ctx context.Context, number int) (p page, err error) {
	answer, failure := g.ask(ctx, pullQuery("", pullFields()), gh.Number("number", number))
	err = p.add(ctx, g, number, json.RawMessage(jsonl.Marshal(answer.Repository.PullRequest)), failure)
	return p, err
}

// complete fetches the rest of a pull request's lists, which GitHub cuts off.
func (g *github) complete(ctx context.Context, number int, node json.RawMessage) (string, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(node, &members); err != nil {
		return "", errIncomplete
	}
	for _, list := range nestedLists {
		var start connection
		if err := json.Unmarshal(members[list.name], &start); err != nil {
			return "", errIncomplete
		}
		whole, err := g.completeList(ctx, number, list, start)
		if err != nil {
			return "", err
		}
		members[list.name] = json.RawMessage(jsonl.Marshal(whole))
	}
	return jsonl.Marshal(members), nil
}

func (g *github) completeList(ctx context.Context, number int, list nestedList, part connection) (whole connection, err error) {
	whole = connection{TotalCount: part.TotalCount, Nodes: part.Nodes}
	for after := ""; ; {
		if after, err = part.next(after); err != nil || after == "" {
			return whole, err
		}
		answer, err := g.ask(ctx, pullQuery(", $after: String!", list.selection("first: $nested, after: $after")),
			gh.Number("number", number), gh.Text("after", after))
		if err != nil {
			return whole, err
		}
		if part = (connection{}); json.Unmarshal(answer.Repository.PullRequest[list.name], &part) != nil {
			return whole, errIncomplete
		}
		whole.Nodes = append(whole.Nodes, part.Nodes...)
	}
}
