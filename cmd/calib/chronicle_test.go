package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// chronicle writes the repository "shop" through one git process, and tells each commit's hash at once, so that later messages can name it.
type chronicle struct {
	*sandbox
	git    *exec.Cmd
	input  io.WriteCloser
	hashes *bufio.Reader
	marks  map[string]int
	tip    string
	// written has the files of each commit so far.
	written []map[string]string
	// now is when the next commit is made. Each moves it on by a minute.
	now time.Time
}

// draft is a commit yet to be made. Its files are given whole, and an empty one is deleted.
type draft struct {
	message, author string
	files           map[string]string
}

func writing(message, path, text string) draft {
	return draft{message: message, files: map[string]string{path: text}}
}

func newChronicle(t *testing.T) *chronicle {
	c := &chronicle{sandbox: newSandbox(t), marks: map[string]int{}, now: projectStart}
	c.feed("", "git", "init", "-q", "shop")
	c.git = c.command("git", "-C", "shop", "fast-import", "--quiet", "--force")
	input, err := c.git.StdinPipe()
	check(t, err)
	output, err := c.git.StdoutPipe()
	check(t, err)
	check(t, c.git.Start())
	c.input, c.hashes = input, bufio.NewReader(output)
	return c
}

func (c *chronicle) onDay(day int) *chronicle {
	c.now = projectStart.AddDate(0, 0, day)
	return c
}

// commit adds a commit to the tip, which merges the others if any are given, and returns its hash.
func (c *chronicle) commit(d draft, merged ...string) string {
	var text strings.Builder
	mark := len(c.marks) + 1
	fmt.Fprintf(&text, "commit refs/heads/main\nmark :%d\ncommitter %s %d +0000\ndata %d\n%s\n",
		mark, cmp.Or(d.author, "dev <dev@example.com>"), c.now.Unix(), len(d.message)+1, d.message)
	if c.tip != "" {
		fmt.Fprintf(&text, "from :%d\n", c.marks[c.tip])
	}
	for _, hash := range merged {
		fmt.Fprintf(&text, "merge :%d\n", c.marks[hash])
	}
	for path, content := range d.files {
		if content == "" {
			fmt.Fprintf(&text, "D %s\n", path)
		} else {
			fmt.Fprintf(&text, "M 644 inline %s\ndata %d\n%s\n", path, len(content), content)
		}
	}
	_, err := fmt.Fprintf(c.input, "%s\nget-mark :%d\n", &text, mark)
	check(c.t, err)
	line, err := c.hashes.ReadString('\n')
	check(c.t, err)
	c.tip, c.now = strings.TrimSpace(line), c.now.Add(time.Minute)
	c.marks[c.tip], c.written = mark, append(c.written, d.files)
	return c.tip
}

// merge makes commits on a branch and merges it. It returns the merge's hash, and theirs.
func (c *chronicle) merge(message string, drafts ...draft) (merge string, hashes []string) {
	merge = c.branch(message, func() {
		for _, d := range drafts {
			hashes = append(hashes, c.commit(d))
		}
	})
	return merge, hashes
}

// branch merges whatever work commits, and returns the merge's hash.
func (c *chronicle) branch(message string, work func()) string {
	base, before, files := c.tip, len(c.written), map[string]string{}
	work()
	for _, written := range c.written[before:] {
		maps.Copy(files, written)
	}
	tip := c.tip
	c.tip = base
	return c.commit(draft{message: message, files: files}, tip)
}

// publish points the mainline at the tip, and waits until git has written all that it was given.
func (c *chronicle) publish() {
	_, err := fmt.Fprintf(c.input, "reset refs/heads/main\nfrom :%d\n\ncheckpoint\n\nget-mark :%[1]d\n", c.marks[c.tip])
	check(c.t, err)
	_, err = c.hashes.ReadString('\n')
	check(c.t, err)
}

// finish leaves the repository whole and unread.
func (c *chronicle) finish() {
	check(c.t, c.input.Close())
	check(c.t, c.git.Wait())
}

// csvRows runs calib, and returns its rows without the header.
func (s *sandbox) csvRows(args ...string) []string {
	s.t.Helper()
	return strings.Split(strings.TrimSpace(s.calib(append(args, "--format", "csv", "--raw")...)), "\n")[1:]
}

// valuesByKey runs a query of a key and a value. Several values of one key are joined by "; ".
func (s *sandbox) valuesByKey(query string, flags ...string) map[string]string {
	s.t.Helper()
	values := map[string]string{}
	query = "WITH pairs (key, value) AS (" + query + ") SELECT key, group_concat(value, '; ' ORDER BY value) AS value FROM pairs GROUP BY key"
	for _, row := range decode[[]struct{ Key, Value string }](s.t, s.calib(append([]string{"sql", query, "--format", "json"}, flags...)...)) {
		values[row.Key] = row.Value
	}
	return values
}

// expectations holds what a query should say of each commit, by hash.
type expectations map[string]string

// meet checks a query of a commit's hash and a value. A commit for which nothing is expected must have no row.
func (e expectations) meet(c *chronicle, query string, flags ...string) {
	c.t.Helper()
	got := c.valuesByKey(query, flags...)
	for hash := range c.marks {
		if got[hash] != e[hash] {
			c.t.Errorf("got %q, want %q, for %q", got[hash], e[hash], c.feed("", "git", "-C", "shop", "log", "-1", "--format=%B", hash))
		}
	}
}
