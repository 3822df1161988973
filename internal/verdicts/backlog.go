package verdicts

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"slices"

	"github.com/calib/calib/internal/store"
)

// What may wait in memory, which comes to about 130 MB.
const (
	mostHeldVerdicts  = 1 << 20
	mostHeldGatings   = 5 << 20
	mostHeldPathBytes = 32 << 20
)

// backlog holds back the rows of verdict_keys and verdict_paths. Hashes and paths arrive in no order, and
// loading them in key order is several times faster than scattering them over a large index.
type backlog struct {
	// firstID is the first verdict's event. The others' are kept as distances from it, to save memory.
	firstID int64
	keys    []heldKey
	dated   []datedVerdict
	// gatings lists each dated verdict's paths in turn, as places in paths.
	gatings   []uint32
	paths     []*gatedPath
	pathBytes int
}

type heldKey struct {
	hash                 [sha256.Size]byte
	ledgerID, afterFirst uint32
}

type datedVerdict struct {
	madeUs                int64
	afterFirst, projectID uint32
	from, to              uint32 // its part of gatings
}

// gatedPath is made by the decoding goroutine, but only the storing one touches its place.
type gatedPath struct {
	path   string
	place  uint32
	isHeld bool
}

// size is roughly the memory that it takes, with its entries in maps.
func (p *gatedPath) size() int { return len(p.path) + 128 }

func (b *backlog) add(id int64, v *decodedVerdict) {
	if len(b.keys) == cap(b.keys) && len(b.keys) > mostHeldVerdicts/16 {
		// Growing once leaves no large copies behind, and what is never filled takes no memory.
		b.keys, b.dated = slices.Grow(b.keys, mostHeldVerdicts-len(b.keys)), slices.Grow(b.dated, mostHeldVerdicts-len(b.dated))
	}
	b.firstID = cmp.Or(b.firstID, id)
	afterFirst := uint32(id - b.firstID)
	b.keys = append(b.keys, heldKey{v.hash, uint32(v.profile.ledgerID), afterFirst})
	if v.madeUs == nil {
		return
	}
	from := uint32(len(b.gatings))
	for _, path := range v.paths {
		if !path.isHeld {
			path.place, path.isHeld = uint32(len(b.paths)), true
			b.paths, b.pathBytes = append(b.paths, path), b.pathBytes+path.size()
		}
		b.gatings = append(b.gatings, path.place)
	}
	b.dated = append(b.dated, datedVerdict{*v.madeUs, afterFirst, uint32(v.profile.projectID), from, uint32(len(b.gatings))})
}

func (b *backlog) isFull() bool {
	return len(b.keys) == mostHeldVerdicts || len(b.gatings) > mostHeldGatings || b.pathBytes > mostHeldPathBytes
}

func (b *backlog) reset() {
	for _, path := range b.paths {
		path.isHeld = false
	}
	*b = backlog{keys: b.keys[:0], dated: b.dated[:0], gatings: b.gatings[:0]}
}

func (b *backlog) sortKeys() {
	slices.SortFunc(b.keys, func(x, y heldKey) int {
		return cmp.Or(bytes.Compare(x.hash[:], y.hash[:]), cmp.Compare(x.afterFirst, y.afterFirst))
	})
}

// storeKeys follows sortKeys.
func (b *backlog) storeKeys(ctx context.Context, db *store.DB) error {
	rows := db.Batch("verdict_keys", []string{"hash", "ledger_id", "verdict_id"}, "ON CONFLICT DO UPDATE SET verdict_id = excluded.verdict_id")
	for i := range b.keys {
		key := &b.keys[i]
		if err := rows.Add(ctx, key.hash[:], int64(key.ledgerID), b.firstID+int64(key.afterFirst)); err != nil {
			return err
		}
	}
	return rows.Flush(ctx)
}

// byPath gives, for each path, the places in dated of its verdicts, oldest first.
func (b *backlog) byPath() [][]uint32 {
	slices.SortFunc(b.dated, func(x, y datedVerdict) int {
		return cmp.Or(cmp.Compare(x.madeUs, y.madeUs), cmp.Compare(x.afterFirst, y.afterFirst))
	})
	counts := make([]int, len(b.paths))
	for _, place := range b.gatings {
		counts[place]++
	}
	lists := make([][]uint32, len(b.paths))
	for place, count := range counts {
		lists[place] = make([]uint32, 0, count)
	}
	for i, verdict := range b.dated {
		for _, place := range b.gatings[verdict.from:verdict.to] {
			lists[place] = append(lists[place], uint32(i))
		}
	}
	return lists
}

func (b *backlog) storePaths(ctx context.Context, db *store.DB) error {
	type path struct {
		id       int64
		verdicts []uint32
	}
	paths, byPath, known := make([]path, len(b.paths)), b.byPath(), db.Paths()
	for place, gated := range b.paths {
		id, err := known.ID(ctx, gated.path)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		paths[place] = path{id, slices.Compact(byPath[place])} // a verdict may list a path twice
	}
	slices.SortFunc(paths, func(x, y path) int { return cmp.Compare(x.id, y.id) })
	rows := db.Batch("verdict_paths", []string{"path_id", "made_us", "verdict_id", "project_id"}, "")
	var gathered [256]datedVerdict
	for _, path := range paths {
		id := driver.Value(path.id) // boxed once, rather than for each row
		for places := range slices.Chunk(path.verdicts, len(gathered)) {
			for i, place := range places { // in a loop of their own, the processor fetches many at once
				gathered[i] = b.dated[place]
			}
			for _, verdict := range gathered[:len(places)] {
				if err := rows.Add(ctx, id, verdict.madeUs, b.firstID+int64(verdict.afterFirst), int64(verdict.projectID)); err != nil {
					return err
				}
			}
		}
	}
	return rows.Flush(ctx)
}
