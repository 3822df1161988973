package catalog

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Spool is the directory, beside a database, that keeps what was piped in. A pipe can be read only
// once and has no name, so its text becomes a file there, which is then a source like any other.
type Spool struct{ dir string }

// SpoolOf returns a database's spool, which need not exist.
func SpoolOf(database string) Spool { return Spool{placeOf(database) + ".stdin"} }

func (s Spool) sources(known []ingest.Source) []ingest.Source {
	return slices.DeleteFunc(slices.Clone(known), func(source ingest.Source) bool { return filepath.Dir(source.Path) != s.dir })
}

// remove deletes a file of the spool, and the spool with its last file.
func (s Spool) remove(path string) { _, _ = os.Remove(path), os.Remove(s.dir) }

// Reject removes a file that was received but never became a source.
func (s Spool) Reject(path string, known []ingest.Source) {
	if len(Remembered(path, known)) == 0 {
		s.remove(path)
	}
}

// Receive saves standard input, and returns the file to ingest in its place.
//
// Verdicts all join one ledger. Any other text replaces an earlier one that it repeats or continues,
// and is otherwise a source of its own.
func (s Spool) Receive(stdin io.Reader, request Request, known []ingest.Source, say *console.Console) (string, error) {
	incoming, err := s.save(stdin)
	defer s.remove(incoming)
	if err != nil {
		return "", err
	}
	targets, err := identify(incoming, request, nil)
	if err != nil {
		return "", errors.New(strings.ReplaceAll(err.Error(), incoming, "standard input"))
	}
	if targets[0].Kind == verdicts.Kind.Name {
		ledger := filepath.Join(s.dir, "verdicts.jsonl")
		return ledger, appendNewLines(ledger, incoming)
	}
	earlier := slices.DeleteFunc(s.sources(known), func(source ingest.Source) bool { return source.Kind != targets[0].Kind })
	for _, source := range earlier {
		if isStartOf(source.Path, incoming) {
			return source.Path, os.Rename(incoming, source.Path)
		} else if isStartOf(incoming, source.Path) {
			return source.Path, nil
		}
	}
	for _, source := range earlier {
		if n := countRepeats(incoming, source.Path); n > 0 {
			say.Warnf("standard input repeats %s of %s, which still counts; if it replaces that, run `calib forget %s`",
				render.Count(n, "line"), source.Path, render.ShellQuote(source.Path))
		}
	}
	return s.adopt(incoming, known)
}

// save writes the text to a file whose extension says what it looks like, since readers go by that.
func (s Spool) save(stdin io.Reader) (string, error) {
	text := bufio.NewReader(jsonl.Decode(stdin))
	head, err := text.Peek(text.Size())
	extension := ".csv"
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0 && errors.Is(err, io.EOF):
		return "", errors.New("standard input is empty; pipe in verdicts, takes, forecasts or events")
	case bytes.HasPrefix(head, []byte("[")):
		extension = ".json"
	case bytes.HasPrefix(head, []byte("{")) || bytes.Contains(head, []byte("\n{\"")):
		extension = ".jsonl"
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot keep standard input beside the database: %w; choose another place with --db", err)
	}
	path := filepath.Join(s.dir, fmt.Sprint("incoming-", os.Getpid(), extension))
	return path, atomicfile.Write(path, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}

// adopt gives a file the first free name of stdin.csv, stdin-2.csv and so on.
func (s Spool) adopt(incoming string, known []ingest.Source) (string, error) {
	for n, name := 1, "stdin"; ; n, name = n+1, fmt.Sprint("stdin-", n+1) {
		path := filepath.Join(s.dir, name+filepath.Ext(incoming))
		if len(Remembered(path, known)) > 0 {
			continue
		}
		// Creating it first keeps another process from taking the same name.
		if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); !errors.Is(err, os.ErrExist) {
			return path, cmp.Or(err, file.Close(), os.Rename(incoming, path))
		}
	}
}

// hashLines stands a hash in for each line. A file that cannot be read has none.
func hashLines(path string) (hashes []xxh3.Uint128) {
	for line, err := range jsonl.FileLines(path) {
		if err == nil {
			hashes = append(hashes, xxh3.Hash128(line.Text))
		}
	}
	return hashes
}

func lineSet(path string) map[xxh3.Uint128]bool {
	set := map[xxh3.Uint128]bool{}
	for _, hash := range hashLines(path) {
		set[hash] = true
	}
	return set
}

func isStartOf(short, long string) bool {
	start, whole := hashLines(short), hashLines(long)
	return len(start) > 0 && len(start) <= len(whole) && slices.Equal(start, whole[:len(start)])
}

// countRepeats counts the lines of a file that another has too, leaving out a table's header.
func countRepeats(path, other string) int {
	lines, isInOther := hashLines(path), lineSet(other)
	if filepath.Ext(path) == ".csv" {
		lines = lines[min(1, len(lines)):]
	}
	return len(slices.DeleteFunc(lines, func(line xxh3.Uint128) bool { return !isInOther[line] }))
}

// appendNewLines adds to a ledger the verdicts of a file that it lacks, or has since replaced. Each line is one write,
// so that two pipes can share the ledger.
func appendNewLines(ledger, incoming string) (err error) {
	file, err := os.OpenFile(ledger, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	isLogged, logged, piped := lineSet(ledger), lastLines(ledger), lastLines(incoming)
	for line, readErr := range jsonl.FileLines(incoming) {
		text, identity := xxh3.Hash128(line.Text), identityOf(line.Text)
		err = cmp.Or(err, readErr)
		if isRestored := piped[identity] == text && logged[identity] != text; err == nil && (isRestored || !isLogged[text]) {
			logged[identity] = text
			_, err = fmt.Fprintf(file, "%s\n", line.Text)
		}
	}
	return errors.Join(err, file.Close())
}

// lastLines gives the hash of the last line of each verdict in a file.
func lastLines(path string) map[xxh3.Uint128]xxh3.Uint128 {
	last := map[xxh3.Uint128]xxh3.Uint128{}
	for line, err := range jsonl.FileLines(path) {
		if err == nil {
			last[identityOf(line.Text)] = xxh3.Hash128(line.Text)
		}
	}
	return last
}

// identityOf takes a line that is no verdict for itself.
func identityOf(line []byte) xxh3.Uint128 {
	return xxh3.HashString128(cmp.Or(verdicts.Identity(string(line)), string(line)))
}
