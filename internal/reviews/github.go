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
	{"reviews", "author { login } state body submittedAt lastEditedAt"},
	{"comments", "author { login } body createdAt lastEditedAt"},
	{"commits", "commit { oid messageHeadline messageBody authoredDate }"},
}

func (l nestedList) selection(arguments string) string {
	return fmt.Sprintf("%s(%s) { totalCount pageInfo { hasNextPage endCursor } nodes { %s } }", l.name, arguments, l.fields)
}

// restQuery asks for the next part of the list.
func (l nestedList) restQuery() string {
	return `query Rest($owner: String!, $name: String!, $number: Int!, $nested: Int!, $after: String!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) { ` + l.selection("first: $nested, after: $after") + ` }
  }
}`
}

// pageQuery asks for a page of pull requests, each with the start of its lists.
func pageQuery() string {
	var lists string
	for _, list := range nestedLists {
		lists += "\n        " + list.selection("first: $nested")
	}
	return `query Page($owner: String!, $name: String!, $first: Int!, $nested: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: MERGED, orderBy: {field: UPDATED_AT, direction: DESC}, first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes {
        number url title body lastEditedAt updatedAt mergedAt headRefOid author { login } mergeCommit { oid }` + lists + `
      }
    }
  }
}`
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
		PullRequest  map[string]connection
	}
}

// ask adds the variables that all queries share. Only a page's query uses $first, and GitHub ignores it elsewhere.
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
	pulls []string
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
	answer, err := g.ask(ctx, pageQuery(), variables...)
	if err != nil {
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
		whole, err := g.complete(ctx, head.Number, node)
		if err != nil {
			return page{}, err
		}
		p.pulls, p.topUs = append(p.pulls, whole), max(p.topUs, head.UpdatedAt.UnixMicro())
	}
	return p, nil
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
		answer, err := g.ask(ctx, list.restQuery(), gh.Number("number", number), gh.Text("after", after))
		if err != nil {
			return whole, err
		}
		part = answer.Repository.PullRequest[list.name]
		whole.Nodes = append(whole.Nodes, part.Nodes...)
	}
}
