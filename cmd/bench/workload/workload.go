// Package workload generates the benchmarks' input. The same size always gives the same bytes.
package workload

import (
	"bufio"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// Version rises whenever a generator's output changes, so that input kept from an earlier run is not reused.
const Version = 2

// Now is the end of the year that every workload spans.
var Now = time.Date(2026, time.July, 1, 0, 0, 0, 0, time.UTC)

const secondsInYear = 365 * 86400

// moment spreads n things evenly over the year, and returns the time of the i-th.
func moment(i, n int) time.Time {
	return time.Unix(Now.Unix()-secondsInYear+secondsInYear*int64(i)/int64(n), 0).UTC()
}

// dice is a generator's source of chance.
type dice struct{ *rand.Rand }

func newDice(name string, size int) dice {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return dice{rand.New(rand.NewPCG(hash.Sum64(), uint64(size)))}
}

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) pick(options ...string) string { return options[d.IntN(len(options))] }

// vocabulary invents words of three to nine letters.
func (d dice) vocabulary() []string {
	const letters = "abcdefghilmnoprstuvwy"
	words := make([]string, 4000)
	for i := range words {
		word := make([]byte, d.between(3, 9))
		for j := range word {
			word[j] = letters[d.IntN(len(letters))]
		}
		words[i] = string(word)
	}
	return words
}

func (d dice) phrase(vocabulary []string, length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = d.pick(vocabulary...)
	}
	return strings.Join(words, " ")
}

// sink is where a generator writes. It keeps the first error for Flush to return.
type sink struct {
	*bufio.Writer
	size int
}

func (s *sink) printf(format string, args ...any) {
	n, _ := fmt.Fprintf(s.Writer, format, args...)
	s.size += n
}

// appendTo adds what generate writes to a file, which is created if need be.
func appendTo(path string, generate func(*sink)) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	out := &sink{Writer: bufio.NewWriterSize(file, 1<<20)}
	generate(out)
	return errors.Join(out.Flush(), file.Close())
}
