package gitlog

import (
	"bytes"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
)

// rawObject is an object's bytes, in the form that go-git decodes and caches.
// Its own MemoryObject would copy them, and hash them anew each time an object is read.
type rawObject struct {
	// The methods that change an object are left out.
	plumbing.EncodedObject
	key  Hash
	kind plumbing.ObjectType
	data []byte
}

// Hash is what a cache keeps the object under.
func (o *rawObject) Hash() Hash { return o.key }

// Size is what a cache counts it as.
func (o *rawObject) Size() int64 { return int64(cap(o.data)) + bookkeeping }

// bookkeeping is about what a cache spends on each entry.
const bookkeeping = 200

func (o *rawObject) Type() plumbing.ObjectType { return o.kind }

func (o *rawObject) Reader() (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(o.data)), nil
}
