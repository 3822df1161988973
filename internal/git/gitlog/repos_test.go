package gitlog

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sandbox is a directory in which git knows nothing of the user's settings.
type sandbox struct {
	*testing.T
	dir string
}

func newSandbox(t *testing.T) sandbox {
	s := sandbox{t, t.TempDir()}
	for name, value := range map[string]string{"HOME": s.dir, "XDG_CONFIG_HOME": "", "GIT_CONFIG_NOSYSTEM": "1"} {
		t.Setenv(name, value)
	}
	s.sh(`printf '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n' > .gitconfig; git init -q repo`)
	return s
}

// sh runs a script, in which `save MESSAGE` commits a change and `at DAY` sets git's clock to a day of January 2026.
func (s sandbox) sh(script string) string {
	s.Helper()
	command := exec.Command("sh", "-ec", `save() { echo "$1" >> file; git add -A; git commit -qm "$1"; }
		at() { export GIT_COMMITTER_DATE=2026-01-$1T00:00:00Z; }
		`+script)
	var stderr strings.Builder
	command.Dir, command.Stderr = s.dir, &stderr
	out, err := command.Output()
	if err != nil {
		s.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n")
}

func (s sandbox) open(name string) *Repo {
	s.Helper()
	repo, err := Open(filepath.Join(s.dir, name))
	s.check(err)
	s.Cleanup(repo.Close)
	return repo
}

func (s sandbox) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) equal(want, got string) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Errorf("-want +got:\n%s", diff)
	}
}

// agreesWithGit compares each commit's parents, author, times, subject and changes.
func (s sandbox) agreesWithGit(name string) {
	s.Helper()
	log := s.sh("git -C " + name + ` log --format='%x00%H [%P] %an|%ae|%at|%ct|%s' --root --raw --no-abbrev --no-renames --diff-merges=first-parent`)
	var want, got []string
	for commit := range strings.SplitSeq(log[1:], "\x00") {
		header, changes, _ := strings.Cut(commit, "\n")
		for line := range strings.Lines(strings.TrimSpace(changes)) {
			header += " " + strings.Join(slices.Delete(strings.Fields(line), 4, 5)[2:], ",")
		}
		want = append(want, header)
	}
	repo := s.open(name)
	for _, c := range allCommits(s, repo) {
		text := fmt.Sprintf("%s %v %s|%s|%d|%d|%s", c.Hash, c.Parents, c.AuthorName, c.AuthorEmail, c.Authored.Unix(), c.Committed.Unix(), c.Subject())
		changes, err := repo.Changes(c)
		s.check(err)
		for _, change := range changes {
			text += fmt.Sprintf(" %s,%s,%s", change.Old, change.New, change.Path)
		}
		got = append(got, text)
	}
	slices.Sort(want)
	slices.Sort(got)
	s.equal(strings.Join(want, "\n"), strings.Join(got, "\n"))
}

// grow commits seeded edits to many files, some of them large.
func (s sandbox) grow() {
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string][]string{}
	var stream strings.Builder
	for i := range 60 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Dev <dev@example.com> %d +0130\ndata 4\nedit\n", 1e9+i)
		for range 4 {
			path := []string{"", "a/", "a.b/", "a/b/"}[random.IntN(4)] + []string{"a-", "a0", "large", "b.go", "c"}[random.IntN(5)]
			if random.IntN(8) == 0 {
				fmt.Fprintf(&stream, "D %s\n", path)
				continue
			}
			for len(files[path]) < 30 || strings.HasSuffix(path, "large") && len(files[path]) < 8000 {
				files[path] = append(files[path], fmt.Sprint(random.Uint64()))
			}
			files[path][random.IntN(len(files[path]))] = fmt.Sprint("edit ", i)
			text := strings.Join(files[path], "\n")
			fmt.Fprintf(&stream, "M %s inline %s\ndata %d\n%s\n", []string{"644", "644", "755"}[random.IntN(3)], path, len(text), text)
		}
	}
	s.check(os.WriteFile(filepath.Join(s.dir, "stream"), []byte(stream.String()), 0o644))
	s.sh("git -C repo fast-import --quiet < stream")
}

func (s sandbox) blobs(repo *Repo) []Hash {
	blobs := map[Hash]bool{}
	for _, commit := range allCommits(s, repo) {
		changes, err := repo.Changes(commit)
		s.check(err)
		for _, change := range changes {
			blobs[change.New] = true
		}
	}
	delete(blobs, Hash{})
	return slices.Collect(maps.Keys(blobs))
}
