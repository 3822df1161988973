package workload

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/calib/calib/internal/cli"
)

func TestEachPullHasItsReviews(t *testing.T) {
	dir := t.TempDir()
	path, hashes := filepath.Join(dir, "list.json"), make([]string, 300)
	for i := range hashes {
		hashes[i] = fmt.Sprintf("%040x", i)
	}
	if err := Pulls(path, hashes); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, args := range [][]string{{"ingest", "-q", "--strict", path}, {"sql", "--format", "jsonl", "SELECT count(*) AS n FROM pull_reviews"}} {
		cli.Run(t.Context(), append(args, "--db", filepath.Join(dir, "calib.db")), strings.NewReader(""), &out, &out)
	}
	if want := fmt.Sprintf("{\"n\":%d}\n", len(hashes)*ReviewsPerPull); out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
