package forecasts

import (
	"bufio"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestRowsAndCellsSurviveBeingReadAByteAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var text strings.Builder
	var want [][]string
	for range 500 {
		var row, written []string
		for range 1 + random.IntN(4) {
			cell := "a" + pick("", ",", `"`, "\n", "\r", `;"`, " ") + pick("z", `"`)
			if row = append(row, cell); strings.ContainsAny(cell, ",\"\r\n") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			written = append(written, cell)
		}
		want = append(want, row)
		text.WriteString(strings.Join(written, ",") + pick("\n", "\r\n", "\r"))
	}
	rows := bufio.NewScanner(iotest.OneByteReader(strings.NewReader(text.String())))
	rows.Split((&rowCutter{separators: ","}).cut)
	for _, row := range want {
		rows.Scan()
		if got, err := splitCells(rows.Text(), ","); err != nil || !slices.Equal(got, row) {
			t.Fatalf("got %q (%v), want %q", got, err, row)
		}
	}
	if rows.Scan() || rows.Err() != nil {
		t.Errorf("left over: %q (%v)", rows.Text(), rows.Err())
	}
}
