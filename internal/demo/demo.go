// Package demo makes up a sample of every kind of source. Only its dates depend on when it is made.
package demo

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/calib/calib/internal/timestamp"
)

// Sample is where the made-up files are.
type Sample struct {
	Dir, Repo string
	Sources   []string
	// WrongVerdict is the start of the hash of a verdict that a fix refutes.
	WrongVerdict string
}

// story collects the files and commits as they are made up.
type story struct {
	*rand.Rand
	today   time.Time
	commits []commit
	// files are those beside the repository, by path.
	files map[string]string
}

// Build writes the sample into a directory that is new or empty. With no name it makes a temporary one.
func Build(dir string, now time.Time) (Sample, error) {
	dir, err := freshDir(dir)
	if err != nil {
		return Sample{}, err
	}
	s := &story{Rand: rand.New(rand.NewPCG(7, 11)), today: now.UTC().Truncate(timestamp.Day), files: map[string]string{}}
	sample := Sample{Dir: dir, Repo: filepath.Join(dir, "shop"), WrongVerdict: s.reviewChanges()}
	s.leaveClutter()
	s.holdTakes()
	slices.SortStableFunc(s.commits, func(a, b commit) int { return a.at.Compare(b.at) })
	s.squashPulls()
	hashes, err := writeRepository(sample.Repo, s.commits)
	if err != nil {
		return Sample{}, err
	}
	s.nitpick(hashes)
	s.logSessions(hashes)
	for _, source := range []string{"shop", "ledger", "sessions", "takes.jsonl", "notes"} {
		sample.Sources = append(sample.Sources, filepath.Join(dir, source))
	}
	return sample, writeFiles(dir, s.files)
}

func freshDir(dir string) (_ string, err error) {
	if dir == "" {
		return os.MkdirTemp("", "calib-demo-")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", fmt.Errorf("cannot make the demo: %w; name another directory", err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty; name a new directory, or none", dir)
	}
	return filepath.Abs(dir)
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func (s *story) daysAgo(days int) time.Time { return s.today.AddDate(0, 0, -days).Add(10 * time.Hour) }

func (s *story) appendLine(file, format string, args ...any) {
	s.files[file] += fmt.Sprintf(format, args...) + "\n"
}
