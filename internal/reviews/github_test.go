//go:build unix

package reviews_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/calib/calib/internal/cli"
)

// TestMain puts calib on the PATH, and a stand-in for gh.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"calib": func() { os.Exit(cli.Main()) }, "gh": func() { os.Exit(standInForGh()) }})
}

// request is what gh sends to GitHub.
type request struct {
	Query     string
	Variables struct {
		Owner, Name, After    string
		First, Nested, Number int
	}
}

// standInForGh does what `gh api graphql` does when its settings name a socket.
func standInForGh() (status int) {
	if os.Getenv("GH_TOKEN") == "" {
		return 4
	} else if os.Args[1] != "api" {
		return 1
	}
	variables := map[string]json.RawMessage{}
	for field := range slices.Chunk(os.Args[5:], 2) {
		name, value, _ := strings.Cut(field[1], "=")
		if variables[name] = json.RawMessage(value); field[0] == "--raw-field" {
			variables[name], _ = json.Marshal(value)
		}
	}
	body, _ := json.Marshal(object{"query": variables["query"], "variables": variables})
	settings, _ := os.ReadFile(os.Getenv("GH_CONFIG_DIR") + "/config.yml")
	client := http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("unix", strings.Fields(string(settings))[1])
	}}}
	response, err := client.Post("http://github.test/graphql", "application/json", bytes.NewReader(body))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if os.Getenv("CLICOLOR_FORCE") != "" {
		fmt.Print("\x1b[1;38m")
	}
	if fmt.Print(string(answer)); response.StatusCode != http.StatusOK || bytes.Contains(answer, []byte(`"errors"`)) {
		fmt.Fprintln(os.Stderr, "gh: HTTP", response.StatusCode)
		return 1
	}
	return 0
}

type object = map[string]any

// server plays GitHub for acme/shop.
type server struct {
	mu sync.Mutex
	// updated holds each pull request's last update, in minutes, by its number.
	updated  map[int]int
	requests []request
	// mishap, if set, may answer a request itself. It reports whether it did.
	mishap func(http.ResponseWriter, request) bool
}

// busyPull has more reviews than one answer holds. Only the last is an approval.
const busyPull, busyReviews = 7, 230

func minute(n int) string {
	return time.Date(2026, 1, 1, 0, n, 0, 0, time.UTC).Format(time.RFC3339)
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var asked request
	if json.NewDecoder(r.Body).Decode(&asked) != nil || asked.Variables.Owner+"/"+asked.Variables.Name != "acme/shop" || asked.Variables.Nested == 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if s.requests = append(s.requests, asked); s.mishap == nil || !s.mishap(w, asked) {
		_ = json.NewEncoder(w).Encode(object{"data": s.answer(asked)})
	}
}

func (s *server) answer(asked request) object {
	v := asked.Variables
	after, _ := strconv.Atoi(v.After)
	if v.Number != 0 && after == 0 {
		return object{"repository": object{"pullRequest": s.pull(v.Number, v.Nested)}}
	} else if v.Number != 0 {
		return object{"repository": object{"pullRequest": object{"reviews": reviewsOf(v.Number, after, v.Nested)}}}
	}
	// As on GitHub, a cursor is a place in the order and not a count.
	var numbers []int
	for number, updated := range s.updated {
		if after == 0 || updated < after {
			numbers = append(numbers, number)
		}
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Compare(s.updated[b], s.updated[a]) })
	nodes, last := []object{}, 0
	for _, number := range numbers[:min(v.First, len(numbers))] {
		nodes, last = append(nodes, s.pull(number, v.Nested)), s.updated[number]
	}
	return object{"repository": object{"pullRequests": part(nodes, len(s.updated), last, len(numbers) > v.First)}}
}

func part(nodes []object, total, cursor int, hasNext bool) object {
	return object{"nodes": nodes, "totalCount": total, "pageInfo": object{"hasNextPage": hasNext, "endCursor": strconv.Itoa(cursor)}}
}

func (s *server) pull(number, nested int) object {
	hash := fmt.Sprintf("%040x", number)
	comment := object{"author": object{"login": "greptile-apps"}, "body": "Confidence Score: 4/5", "createdAt": minute(0)}
	if number%10 == 0 {
		comment["lastEditedAt"] = minute(number + 1)
	}
	return object{
		"number": number, "url": fmt.Sprint("https://github.com/acme/shop/pull/", number), "title": "Part", "body": "",
		"author": object{"login": "noor"}, "mergedAt": minute(number), "updatedAt": minute(s.updated[number]),
		"mergeCommit": object{"oid": hash}, "headRefOid": hash,
		"reviews": reviewsOf(number, 0, nested), "comments": part([]object{comment}, 1, 1, false),
		"commits": part([]object{{"commit": object{"oid": hash, "messageHeadline": "Part", "authoredDate": minute(0)}}}, 1, 1, false),
	}
}

func reviewsOf(number, after, most int) object {
	total := 1
	if number == busyPull {
		total = busyReviews
	}
	var nodes []object
	end := min(total, after+most)
	for i := after; i < end; i++ {
		nodes = append(nodes, object{"author": object{"login": "ilse"}, "state": "CHANGES_REQUESTED", "submittedAt": minute(0)})
	}
	if end == total {
		nodes[len(nodes)-1]["state"] = "APPROVED"
	}
	return part(nodes, total, end, end < total)
}
