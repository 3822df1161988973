//go:build unix

package reviews_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var realGh = flag.String("gh", "", "the directory of a real gh, to use in place of the stand-in")

// clone is a clone of acme/shop, whose gh speaks to a server on a Unix socket.
type clone struct {
	*server
	t   *testing.T
	dir string
	env []string
}

func newClone(t *testing.T, pulls int) *clone {
	t.Parallel()
	c := &clone{server: &server{updated: map[int]int{}}, t: t, dir: t.TempDir()}
	for number := 1; number <= pulls; number++ {
		c.updated[number] = number
	}
	short, err := os.MkdirTemp("", "gh") //nolint:usetesting // a socket's path must be short
	c.check(err)
	t.Cleanup(func() { _ = os.RemoveAll(short) })
	listener, err := net.Listen("unix", filepath.Join(short, "s"))
	c.check(err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() { _ = http.Serve(listener, c.server) }()
	c.check(os.WriteFile(filepath.Join(short, "config.yml"), []byte("http_unix_socket: "+listener.Addr().String()+"\n"), 0o644))
	c.env = []string{
		"PATH=" + strings.TrimPrefix(*realGh+":"+os.Getenv("PATH"), ":"), "HOME=" + short, "GIT_CONFIG_NOSYSTEM=1", "CALIB_DB=" + filepath.Join(c.dir, "calib.db"),
		"GH_CONFIG_DIR=" + short, "GH_TOKEN=any", "GH_TELEMETRY=false", "CLICOLOR_FORCE=1", "GH_REPO=other/repo",
	}
	c.run("sh", "-c", `git init -q && git -c user.name=dev -c user.email=dev@example.com commit -q --allow-empty -m Start &&
		git remote add origin git@github.com:noor/shop.git && git remote add upstream https://github.com/acme/shop.git`)
	return c
}

func (c *clone) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *clone) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(c.t.Context(), program, args...)
	command.Dir, command.Env = c.dir, c.env
	return command
}

func (c *clone) run(program string, args ...string) string {
	c.t.Helper()
	out, err := c.command(program, args...).CombinedOutput()
	if err != nil {
		c.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// plan starts a new count of requests, some of which mishap answers.
func (c *clone) plan(mishap func(http.ResponseWriter, request) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests, c.mishap = nil, mishap
}

// ingest must succeed, and give the warning once, or none if it is empty.
func (c *clone) ingest(warning string, args ...string) {
	c.t.Helper()
	out := c.run("calib", append([]string{"ingest"}, args...)...)
	if !strings.Contains(out, warning) || strings.Count(out, "warning:") != min(1, len(warning)) {
		c.t.Fatalf("want the one warning %q, got\n%s", warning, out)
	}
}

func (c *clone) expect(query string, want int) {
	c.t.Helper()
	if got := c.run("calib", "sql", "--format", "csv", "SELECT ("+query+") AS n"); strings.Join(strings.Fields(got), " ") != fmt.Sprint("n ", want) {
		c.t.Fatalf("%s: got %q, want %d", query, got, want)
	}
}

const (
	storedPulls  = "SELECT count(*) FROM pull_rows"
	storedEvents = "SELECT count(*) FROM event_rows"
)

func (c *clone) answerRequest(n, status int, body string) func(http.ResponseWriter, request) bool {
	return func(w http.ResponseWriter, _ request) bool {
		if len(c.requests) == n {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
		return len(c.requests) == n
	}
}

func TestAFetchOutlastsATimeoutARateLimitAndAKill(t *testing.T) {
	c := newClone(t, 1000)
	spent := c.answerRequest(5, http.StatusOK, `{"errors":[{"type":"RATE_LIMITED","message":"API rate limit exceeded"}]}`)
	c.plan(func(w http.ResponseWriter, asked request) bool {
		if asked.Variables.First > 12 {
			http.Error(w, "<html>Bad gateway</html>", http.StatusBadGateway)
			return true
		}
		return spent(w, asked)
	})
	c.ingest("rate limit is spent", ".", "--pulls")
	c.expect(storedPulls, 3*12)

	killed := c.command("calib", "ingest")
	c.plan(func(http.ResponseWriter, request) bool { return len(c.requests) == 11 && killed.Process.Kill() == nil })
	c.mu.Lock()
	err := killed.Start()
	c.mu.Unlock()
	if c.check(err); killed.Wait() == nil {
		t.Fatal("calib was not killed")
	}
	c.expect(storedPulls, 3*12+10*25)

	// One that was not reached yet and one that was are updated, and another is merged.
	c.plan(nil)
	c.updated[3], c.updated[999], c.updated[1001] = 2001, 2002, 2003
	c.ingest("")
	c.expect(storedPulls, 1001)
	c.expect(storedEvents, 1002)
	c.expect("SELECT count(*) FROM pull_reviews WHERE reviewer = 'ilse' AND level = 'approved'", 1001)
	c.expect("SELECT count(*) FROM pull_remarks WHERE kind = 'review'", 1000+busyReviews)
	c.expect("SELECT count(*) FROM pull_reviews WHERE reviewer = 'greptile'", 901)
	c.expect("SELECT sum(commit_count) FROM pull_rows JOIN pull_commits ON pull_id = id", 1001)

	c.plan(nil)
	c.run("calib", "rebuild")
	c.ingest("")
	c.expect(storedEvents, 1002)
	if c.run("calib", "status", "--check"); len(c.requests) != 1 {
		t.Errorf("asked %d times with nothing new", len(c.requests))
	}
}

func TestABrokenAnswerIsNotTheEndOfTheList(t *testing.T) {
	const page = `{"repository":{"pullRequests":{"nodes":%s,"pageInfo":{"hasNextPage":false}}}}`
	for name, broken := range map[string]struct {
		status        int
		body, warning string
	}{
		"partial":   {200, `{"data":` + fmt.Sprintf(page, "[]") + `,"errors":[{"message":"Oops"}]}`, `GitHub answered "Oops"`},
		"hole":      {200, `{"data":` + fmt.Sprintf(page, "[null]") + `}`, "lacks a part"},
		"no list":   {200, `{"data":{"repository":null}}`, "lacks a part"},
		"throttled": {429, `{}`, "rate limit"},
		"expired":   {401, `{"message":"Bad credentials"}`, "gh auth login"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t, 40)
			c.plan(c.answerRequest(2, broken.status, broken.body))
			c.ingest(broken.warning, ".", "--pulls")
			c.expect(storedPulls, 25)
			c.plan(nil)
			c.ingest("")
			c.expect(storedEvents, 40)
		})
	}
}

func TestACursorThatGitHubForgotStartsTheListAgain(t *testing.T) {
	c := newClone(t, 40)
	c.plan(c.answerRequest(2, 500, "{}"))
	c.ingest("HTTP 500", ".", "--pulls")
	c.plan(c.answerRequest(1, 200, `{"errors":[{"type":"INVALID_CURSOR_ARGUMENTS","message":"No."}]}`))
	c.ingest("")
	c.expect(storedEvents, 40)
}

func TestPagesStopShrinkingAtOne(t *testing.T) {
	c := newClone(t, 3)
	c.plan(func(w http.ResponseWriter, _ request) bool {
		if len(c.requests)%2 == 0 {
			fmt.Fprint(w, `{"data":{"repos`)
		} else {
			w.WriteHeader(http.StatusGatewayTimeout)
		}
		return true
	})
	c.ingest("did not finish its answer", ".", "--pulls")
	var sizes []int
	for _, asked := range c.requests {
		sizes = append(sizes, asked.Variables.First)
	}
	if fmt.Sprint(sizes) != "[25 12 6 3 1 1]" { // the last asks only for a number, to step over it
		t.Errorf("asked for pages of %v", sizes)
	}
}

func TestFetchingCanBeTurnedOff(t *testing.T) {
	c := newClone(t, 3)
	c.ingest("", ".")
	c.ingest("", ".", "--pulls", "--offline")
	c.expect(storedPulls, 0)
	c.ingest("")
	c.expect(storedPulls, 3)
	c.plan(nil)
	c.updated[4] = 4
	c.ingest("", "--no-pulls")
	c.ingest("")
	c.expect(storedPulls, 3)
	c.run("calib", "forget", ".")
	c.expect(storedPulls, 0)
	c.ingest("", ".", "--pulls")
	c.expect(storedPulls, 4)
}

func TestCronHearsOfALogoutOnce(t *testing.T) {
	c := newClone(t, 3)
	c.env = append(c.env, "GH_TOKEN=")
	c.ingest("gh auth login", ".", "--pulls", "-q")
	c.ingest("", "-q")
	c.ingest("gh auth login")
	c.expect("SELECT count(*) FROM commits", 1)
}

func TestOneBadPullRequestHoldsBackNoOther(t *testing.T) {
	const bad = 20
	for name, refuse := range map[string]func(http.ResponseWriter, []byte){
		"timeout": func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusBadGateway) },
		"errors": func(w http.ResponseWriter, data []byte) {
			fmt.Fprintf(w, `{"data":%s,"errors":[{"message":"No.","path":["repository","pullRequests","nodes",0]}]}`, data)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t, 30)
			c.plan(func(w http.ResponseWriter, asked request) bool {
				data, _ := json.Marshal(c.answer(asked))
				isBad := strings.Contains(asked.Query, "reviews") && strings.Contains(string(data), fmt.Sprintf(`/pull/%d"`, bad))
				if isBad {
					refuse(w, data)
				}
				return isBad
			})
			c.ingest("pull request #20 was skipped", ".", "--pulls", "-q")
			c.updated[31] = 31
			c.ingest("", "-q")
			c.expect(storedPulls, 30)
			c.expect("SELECT count FROM reviews_left_out WHERE reason LIKE 'GitHub could not%'", 1)
			c.plan(nil)
			c.ingest("")
			c.expect(storedPulls, 31)
		})
	}
}

func TestAnOutageSkipsOnlyAFew(t *testing.T) {
	c := newClone(t, 30)
	c.plan(func(w http.ResponseWriter, asked request) bool {
		isWhole := strings.Contains(asked.Query, "reviews")
		if isWhole {
			w.WriteHeader(http.StatusBadGateway)
		}
		return isWhole
	})
	if said := c.run("calib", "ingest", ".", "--pulls"); !strings.Contains(said, "could not answer for 5 in a row") {
		t.Fatal(said)
	}
	c.plan(nil)
	c.ingest("")
	c.expect(storedPulls, 30)
}
