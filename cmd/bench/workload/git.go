package workload

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// runGit runs a command that neither the user's configuration nor an inherited GIT_DIR can affect.
func runGit(ctx context.Context, dir string, stdin io.Reader, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, stdin, &stderr
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

// importer writes one line of commits as a `git fast-import` stream.
type importer struct {
	out     sink
	commits int
}

// commit starts a commit, which holds the files that follow.
func (im *importer) commit(at time.Time, subject string) {
	author := im.commits % 9
	im.commits++
	im.out.printf("commit refs/heads/main\ncommitter Author %d <author%d@example.com> %d +0000\ndata %d\n%s\n",
		author, author, at.Unix(), len(subject), subject)
}

func (im *importer) file(path, content string) {
	im.out.printf("M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
}

// createRepo makes a repository of the commits that generate writes, packed as a clone would be, with nothing checked out.
func createRepo(ctx context.Context, dir string, generate func(*importer)) error {
	var stream bytes.Buffer
	im := &importer{out: sink{Writer: bufio.NewWriter(&stream)}}
	generate(im)
	err := cmp.Or(im.out.Flush(), os.MkdirAll(dir, 0o755))
	for _, command := range []string{"init --initial-branch=main", "fast-import", "repack -a -d -f"} {
		if err == nil {
			_, err = runGit(ctx, dir, bytes.NewReader(stream.Bytes()), append(strings.Fields(command), "--quiet")...)
		}
	}
	return err
}
