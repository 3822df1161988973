package gitlog

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cacheBytes bounds the objects that a repository and all its forks keep. A larger cache is no faster.
const cacheBytes = 32 << 20

type location struct {
	pack   *pack
	offset int64
}

// objectCache keeps the packed objects that were used last, which are the likeliest bases of the next.
type objectCache struct {
	mu      sync.Mutex
	objects *simplelru.LRU[location, object]
	size    int
}

func newObjectCache() *objectCache {
	c := &objectCache{}
	c.objects, _ = simplelru.NewLRU(math.MaxInt, func(_ location, dropped object) { c.size -= footprint(dropped) }) // only a size under 1 fails
	return c
}

func footprint(o object) int {
	const bookkeeping = 160
	return len(o.data) + bookkeeping
}

func (c *objectCache) get(key location) (object, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.objects.Get(key)
}

func (c *objectCache) put(key location, value object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.objects.Contains(key) {
		return
	}
	c.objects.Add(key, value)
	for c.size += footprint(value); c.size > cacheBytes; {
		c.objects.RemoveOldest()
	}
}
