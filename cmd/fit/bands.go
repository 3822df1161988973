package main

import (
	"fmt"
	"io"
	"sort"
)

// bandEdges are those of `calib culprits --audit`.
var bandEdges = [...]float64{0, 0.3, 0.5, 0.7, 0.9}

// bands set what was stated against what was observed.
type bands [len(bandEdges)]struct{ claims, stated, hits float64 }

func (all *bands) add(chance float64, isTrue bool) {
	b := &all[sort.Search(len(bandEdges), func(i int) bool { return bandEdges[i] > chance })-1]
	b.claims, b.stated, b.hits = b.claims+1, b.stated+chance, b.hits+oneIf(isTrue)
}

func (all *bands) print(table io.Writer) {
	fmt.Fprintln(table, "\nprobability from\tclaims\tstated\tobserved")
	for i, b := range all {
		if b.claims > 0 {
			fmt.Fprintf(table, "%.1f\t%.0f\t%.3f\t%.3f\n", bandEdges[i], b.claims, b.stated/b.claims, b.hits/b.claims)
		}
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
