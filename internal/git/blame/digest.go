package blame

import (
	"cmp"
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Digest is all that tracing needs of a commit's diff. It is stored, so that no version of a file is read twice.
type Digest struct {
	files []fileDigest
	// The rest is about code outside minor files. Brought and dropped are names, and cut is lines.
	brought, dropped, cut set
	// addedNames counts every name on an added line, and freshNames those that did not just move.
	addedLines, removedLines, addedNames, freshNames int
}

// fileDigest leads from a file to its versions in the commit's parents. It has no steps if the file is new or gone.
type fileDigest struct {
	path         pathKey
	isUnreadable bool
	steps        []step
	moves        moves
}

func (d *Digest) movedShare() float64 {
	return float64(d.addedNames-d.freshNames) / float64(max(1, d.addedNames))
}

type step struct {
	parent int
	hunks  []hunk
}

type pathKey uint64

func keyOf(path string) pathKey { return pathKey(xxh3.HashString(path)) }

// Bytes encodes the digest. It has its own form because a history's digests are all read in every run that traces.
func (d *Digest) Bytes() []byte {
	var w writer
	w.numbers(d.addedLines, d.removedLines, d.addedNames, d.freshNames, len(d.files))
	for _, file := range d.files {
		w = binary.LittleEndian.AppendUint64(w, uint64(file.path))
		if file.isUnreadable {
			w.numbers(0)
			continue
		}
		w.numbers(1 + len(file.steps))
		for _, s := range file.steps {
			w.numbers(s.parent, len(s.hunks))
			for _, h := range s.hunks {
				w.numbers(h.oldStart, h.oldLines(), h.newStart, h.newLines())
			}
		}
		w.numbers(len(file.moves))
		for i, m := range file.moves {
			if i > 0 && m.path == file.moves[i-1].path {
				m.path = ""
			}
			w.numbers(m.oldStart, m.newStart, m.length, len(m.path))
			w = append(w, m.path...)
		}
	}
	for _, hashes := range []set{d.brought, d.dropped, d.cut} {
		w.numbers(len(hashes))
		for _, hash := range hashes {
			w = binary.LittleEndian.AppendUint32(w, hash)
		}
	}
	return w
}

// ParseDigest undoes Bytes.
func ParseDigest(data []byte) *Digest {
	r := reader(data)
	d := &Digest{addedLines: r.number(), removedLines: r.number(), addedNames: r.number(), freshNames: r.number()}
	d.files = make([]fileDigest, r.length())
	for i := range d.files {
		file := &d.files[i]
		file.path = pathKey(binary.LittleEndian.Uint64(r.take(8)))
		steps := r.length()
		file.isUnreadable, file.steps = steps == 0, make([]step, max(0, steps-1))
		for j := range file.steps {
			file.steps[j] = step{r.number(), make([]hunk, r.length())}
			for k := range file.steps[j].hunks {
				oldStart, oldLines, newStart, newLines := r.number(), r.number(), r.number(), r.number()
				file.steps[j].hunks[k] = hunk{oldStart, oldStart + oldLines, newStart, newStart + newLines}
			}
		}
		if !file.isUnreadable {
			file.moves = r.moves()
		}
	}
	for _, hashes := range []*set{&d.brought, &d.dropped, &d.cut} {
		*hashes = r.set()
	}
	return d
}

type writer []byte

func (w *writer) numbers(numbers ...int) {
	for _, n := range numbers {
		*w = binary.AppendUvarint(*w, uint64(n))
	}
}

// reader gives zeros past its end, so that damaged data cannot crash it.
type reader []byte

func (r *reader) number() int {
	if rest := *r; len(rest) > 0 && rest[0] < 0x80 { // as most are
		*r = rest[1:]
		return int(rest[0])
	}
	n, size := binary.Uvarint(*r)
	*r = (*r)[max(0, size):]
	return int(uint32(n))
}

func (r *reader) length() int { return min(r.number(), len(*r)+1) }

// moves gives one without a path that of the one before.
func (r *reader) moves() moves {
	all, path := make(moves, r.length()), ""
	for i := range all {
		all[i] = move{oldStart: r.number(), newStart: r.number(), length: r.number()}
		path = cmp.Or(string(r.take(r.length())), path)
		all[i].path = path
	}
	return all
}

func (r *reader) set() set {
	hashes := make(set, r.length())
	data := r.take(4 * len(hashes))
	for i := range hashes {
		hashes[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return hashes
}

func (r *reader) take(n int) []byte {
	if len(*r) < n {
		return make([]byte, n)
	}
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}
