package gitlog

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// BenchmarkHistory reads every commit, tree and version of a file in the repository that
// CALIB_BENCH_REPO names, on all cores.
func BenchmarkHistory(b *testing.B) {
	dir := os.Getenv("CALIB_BENCH_REPO")
	if dir == "" {
		b.Skip("CALIB_BENCH_REPO is not set")
	}
	for b.Loop() {
		repo, err := Open(dir)
		if err != nil {
			b.Fatal(err)
		}
		commits := allCommits(b, repo)
		changes := make([][]Change, len(commits))
		inParallel(repo, runtime.GOMAXPROCS(0), len(commits), func(fork *Repo, i int) {
			if len(commits[i].Parents) < 2 {
				changes[i], _ = fork.Changes(commits[i])
			}
		})
		versions := map[string][]Hash{}
		for _, change := range slices.Backward(slices.Concat(changes...)) {
			if !change.New.IsZero() {
				versions[change.Path] = append(versions[change.Path], change.New)
			}
		}
		b.ReportMetric(b.Elapsed().Seconds(), "s-for-trees")
		var size atomic.Int64
		paths := slices.Sorted(maps.Keys(versions))
		inParallel(repo, runtime.GOMAXPROCS(0), len(paths), func(fork *Repo, i int) {
			for _, blob := range versions[paths[i]] {
				data, _ := fork.Blob(blob)
				size.Add(int64(len(data)))
			}
		})
		b.SetBytes(size.Load())
		repo.Close()
	}
}

func inParallel(repo *Repo, workers, count int, work func(fork *Repo, i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			fork := repo.Fork()
			for i := int(next.Add(1)); i <= count; i = int(next.Add(1)) {
				work(fork, i-1)
			}
		})
	}
	group.Wait()
}

// allCommits lists what the mainline reaches, the tip first.
func allCommits(t testing.TB, repo *Repo) (commits []Commit) {
	t.Helper()
	tip, err := repo.Mainline("")
	if err != nil {
		t.Fatal(err)
	}
	isSeen := map[Hash]bool{}
	for queue := []Hash{tip.Hash}; len(queue) > 0; queue = queue[1:] {
		if !isSeen[queue[0]] {
			commit, err := repo.Commit(queue[0])
			if err != nil {
				t.Fatal(err)
			}
			isSeen[queue[0]], commits, queue = true, append(commits, commit), append(queue, commit.Parents...)
		}
	}
	return commits
}
