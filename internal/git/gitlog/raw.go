package gitlog

import (
	"bytes"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
)

// rawObject is an object's bytes, in the form that go-git decodes, patches and caches.
// Its own MemoryObject gives out only copies, and hashes each object that is decoded or cached.
type rawObject struct {
	key  Hash
	kind plumbing.ObjectType
	data []byte
}

// bookkeeping is about what a cache spends on each entry.
const bookkeeping = 200

// Hash is what a cache keeps the object under.
func (o *rawObject) Hash() Hash { return o.key }

// Size is what a cache counts it as.
func (o *rawObject) Size() int64 { return int64(cap(o.data)) + bookkeeping }

func (o *rawObject) SetSize(int64)                    {}
func (o *rawObject) Type() plumbing.ObjectType        { return o.kind }
func (o *rawObject) SetType(kind plumbing.ObjectType) { o.kind = kind }
func (o *rawObject) Writer() (io.WriteCloser, error)  { return o, nil }
func (o *rawObject) Close() error                     { return nil }

func (o *rawObject) Reader() (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(o.data)), nil
}

func (o *rawObject) Write(data []byte) (int, error) {
	o.data = append(o.data, data...)
	return len(data), nil
}
