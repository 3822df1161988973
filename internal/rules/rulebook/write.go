package rulebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/jsonl"
)

// Write replaces the file with the book's canonical text, and reports whether that changed it.
func (b *Book) Write() (isChanged bool, err error) {
	text := b.Canonical()
	if onDisk, err := os.ReadFile(b.Path); err == nil && string(onDisk) == text {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(b.Path), 0o755); err != nil {
		return false, err
	}
	b.Text = text
	return true, atomicfile.WriteBytes(b.Path, []byte(text))
}

// Canonical is the one way in which a book is written.
func (b *Book) Canonical() string {
	rules := list(b.Rules, func(x, y Rule) int {
		group := func(r Rule) int { return slices.Index(Lifetimes, string(r.Lifetime)) }
		return cmp.Or(group(x)-group(y), cmp.Compare(x.Glob, y.Glob))
	})
	consults := list(b.Consults, func(x, y Consult) int { return cmp.Compare(x.Glob, y.Glob) })
	rejected := list(b.Rejected, func(x, y Rejection) int { return cmp.Compare(x.Glob, y.Glob) })
	known := fmt.Sprintf(`"schema_version":%d,"rules":%s,"nominations":%s`, schemaVersion, rules,
		b.unknownInNominations.after(fmt.Sprintf(`{"consults":%s,"rejected":%s}`, consults, rejected)))
	if b.Protected != nil {
		known += `,"protected":` + jsonl.Marshal(b.Protected)
	}
	var text bytes.Buffer
	if err := json.Indent(&text, []byte(b.unknown.after("{"+known+"}")), "", "  "); err != nil {
		panic(err) // every piece is valid JSON
	}
	return text.String() + "\n"
}

func list[E interface{ after(string) string }](entries []E, compare func(x, y E) int) string {
	var texts []string
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), compare) {
		texts = append(texts, entry.after(jsonl.Marshal(entry)))
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// unknown holds the members of an object that calib does not know.
type unknown struct{ members []member }

// member is JSON as it was written, so that no number is rounded and no string escaped anew.
type member struct{ key, value string }

// after puts the members at the end of an object that is not empty.
func (u unknown) after(object string) string {
	var text strings.Builder
	text.WriteString(strings.TrimSuffix(object, "}"))
	for _, m := range u.members {
		text.WriteString("," + m.key + ":" + m.value)
	}
	return text.String() + "}"
}

// adopt takes on the members of another object that this one lacks.
func (u *unknown) adopt(other unknown) {
	for _, m := range other.members {
		if !slices.ContainsFunc(u.members, func(own member) bool { return own.key == m.key }) {
			u.members = append(u.members, m)
		}
	}
}
