package blame

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/secret"
)

// DigestVersion rises whenever a commit would now give another digest or size, so that stored ones are made again.
const DigestVersion = 5

// Comparison is what reading a commit's files gave.
type Comparison struct {
	// Size counts the lines added and removed against the first parent, and CodeLines those added to code.
	// Both are unknown if Missing is set.
	Size, CodeLines int
	// Missing is a blob that the clone lacks.
	Missing gitlog.Hash
	Digest  []byte
}

// fileTask is one changed file of one commit.
type fileTask struct {
	gitlog.Change
	// others are the file's blobs in a merge's other parents.
	others    []gitlog.Hash
	needsSize bool

	edit
	fileDigest
	missing gitlog.Hash
}

// versionsPerJob is few enough to share one busy file among cores, and enough for each version to be at hand when it is next needed.
const versionsPerJob = 64

// Compare reads each version that some commits changed, file by file and on all cores.
func Compare(ctx context.Context, repo *gitlog.Repo, commits []*Commit, role func(path string) Role, isCode func(path string) bool) ([]Comparison, error) {
	tasks := make([][]fileTask, len(commits))
	err := repo.Each(ctx, len(commits), func(repo *gitlog.Repo, i int) (err error) {
		tasks[i], err = listFiles(repo, commits[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	jobs := byFile(tasks)
	comparers := sync.Pool{New: func() any { return new(comparer) }}
	err = repo.Each(ctx, len(jobs), func(repo *gitlog.Repo, i int) error {
		c := comparers.Get().(*comparer)
		defer comparers.Put(c)
		path := jobs[i][0].Path
		isMinor := role(path) != Major || secret.IsUsuallyIn(path) // a short password can be found again from its hash
		for _, task := range jobs[i] {
			if err := cmp.Or(ctx.Err(), task.run(repo, c, isMinor)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	comparisons := make([]Comparison, len(commits))
	return comparisons, repo.Each(ctx, len(commits), func(_ *gitlog.Repo, i int) error {
		comparisons[i] = sum(tasks[i], isCode)
		return nil
	})
}

func listFiles(repo *gitlog.Repo, commit *Commit) ([]fileTask, error) {
	if commit.IsEdge {
		return nil, nil
	}
	changes, err := commit.changesFrom(repo, 0)
	if err != nil {
		return nil, err
	}
	tasks := make([]fileTask, len(changes))
	for i, change := range changes {
		tasks[i] = fileTask{Change: change, needsSize: commit.IsChange || len(commit.Parents) < 2}
	}
	for parent := 1; parent < len(commit.Parents); parent++ {
		changes, err := commit.changesFrom(repo, parent)
		if err != nil {
			return nil, err
		}
		was := map[string]gitlog.Hash{}
		for _, change := range changes {
			was[change.Path] = change.Old
		}
		for i, task := range tasks {
			blob, isChanged := was[task.Path]
			if !isChanged {
				blob = task.New
			}
			tasks[i].others = append(task.others, blob)
		}
	}
	return tasks, nil
}

// byFile groups tasks by path, longest job first.
func byFile(tasks [][]fileTask) (jobs [][]*fileTask) {
	open := map[string]int{}
	for _, files := range tasks {
		for i := range files {
			job, isOpen := open[files[i].Path]
			if !isOpen || len(jobs[job]) == versionsPerJob {
				job, open[files[i].Path], jobs = len(jobs), len(jobs), append(jobs, nil)
			}
			jobs[job] = append(jobs[job], &files[i])
		}
	}
	slices.SortStableFunc(jobs, func(a, b []*fileTask) int { return len(b) - len(a) })
	return jobs
}

func (t *fileTask) run(repo *gitlog.Repo, c *comparer, isMinor bool) error {
	t.path = keyOf(t.Path)
	if t.IsSubmodule {
		t.size, t.isUnreadable = 2, true
		return nil
	}
	// A merge that takes a file whole from one parent did nothing to it.
	whole := slices.Index(t.others, t.New)
	if whole >= 0 {
		t.steps = []step{{parent: whole + 1}}
	}
	for parent, blob := range slices.Concat([]gitlog.Hash{t.Old}, t.others) {
		if whole >= 0 && (parent > 0 || !t.needsSize) {
			break
		}
		before, after, err := readTexts(repo, gitlog.Change{Old: blob, New: t.New})
		if missing, ok := errors.AsType[missingError](err); ok {
			t.missing = missing.blob
		}
		if isUnreadable(err) {
			t.isUnreadable = whole < 0
			return nil
		} else if err != nil {
			return err
		}
		e := c.compare(before, after, syntaxOf(t.Path), isMinor || whole >= 0 || max(len(before), len(after)) > largestFile)
		if parent == 0 {
			t.edit = e
		}
		if whole < 0 && !blob.IsZero() && !t.New.IsZero() {
			t.steps = append(t.steps, step{parent, e.hunks})
		}
	}
	return nil
}

func sum(tasks []fileTask, isCode func(path string) bool) (total Comparison) {
	var all churn
	var d Digest
	if len(tasks) > 0 && tasks[0].others == nil {
		findMoves(tasks)
	}
	for _, task := range tasks {
		total.Size, total.Missing = total.Size+task.size, cmp.Or(total.Missing, task.missing)
		if isCode(task.Path) {
			total.CodeLines += task.addedLines
		}
		if d.files = append(d.files, task.fileDigest); task.others == nil {
			all.add(task.churn)
		}
	}
	d.addedLines, d.removedLines, d.addedNames = len(all.added), len(all.removed), len(all.addedNames)
	d.brought, d.dropped, d.freshNames = balance(all.addedNames, all.removedNames)
	_, d.cut = all.netLines()
	total.Digest = d.Bytes()
	return total
}

// CountLines counts the lines that a change adds to a file and removes from it, as Compare does. If it cannot, it says why.
func CountLines(repo *gitlog.Repo, change gitlog.Change) (added, removed int, whyUnread string, err error) {
	if change.IsSubmodule {
		return 0, 0, "is a submodule", nil
	}
	before, after, err := readTexts(repo, change)
	switch {
	case errors.Is(err, errBinary):
		return 0, 0, "is binary, or too large to read", nil
	case errors.Is(err, gitlog.ErrMissing):
		return 0, 0, "is missing from this partial clone; check in a clone that was made with no --filter", nil
	}
	e := new(comparer).compare(before, after, syntax{}, true)
	return e.addedLines, e.size - e.addedLines, "", err
}
