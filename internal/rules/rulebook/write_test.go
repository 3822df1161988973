package rulebook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// author writes untidy rulebooks, and remembers the unknown fields that it put into them.
type author struct {
	*rand.Rand
	// unknown maps where a field is to its value.
	unknown map[string]string
	entries int
}

func (a *author) value(depth int) string {
	switch kind := a.IntN(4); {
	case depth > 0 && kind == 0:
		return "[" + a.value(depth-1) + "," + a.value(depth-1) + "]"
	case depth > 0 && kind == 1:
		return `{"z":` + a.value(depth-1) + `,"glob":` + a.value(depth-1) + "}"
	}
	return a.pick("null", "true", "1.10", "-0", "1e400", "12345678901234567890123", `"<a&b>"`, `"\u00e9é\ud83d\ude00"`, `"}\"\\"`, "{}", "[]")
}

func (a *author) object(place string, members ...string) string {
	for i := range a.IntN(3) {
		key, value := fmt.Sprint("x", i), a.value(3)
		a.unknown[place+" "+key] = value
		members = append(members, fmt.Sprintf("%q : %s", key, value))
	}
	members = slices.DeleteFunc(members, func(member string) bool { return member == "" })
	a.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "{" + strings.Join(members, a.pick(",", ",\r\n\t")) + "}"
}

func (a *author) list(members func() []string) string {
	var entries []string
	for range a.IntN(6) {
		a.entries++
		glob := fmt.Sprint(a.pick("a/*", "B-*", "é", "<&>", "**/z"), a.entries)
		entries = append(entries, a.object(glob, append(members(), `"glob":"`+glob+`"`)...))
	}
	return "[" + strings.Join(entries, ",") + "]"
}

func (a *author) book() string {
	maybe := func(members ...string) string { return a.pick(append(members, "")...) }
	lifetime := func() string { return `"lifetime":"` + a.pick(Lifetimes...) + `"` }
	rules := a.list(func() []string {
		return []string{lifetime(), maybe(`"tier":"auto"`), maybe(`"max_age_days":0`), maybe(`"extract":false`, `"extract":true`), maybe(`"why":"a < b"`)}
	})
	consults := a.list(func() []string { return []string{`"question":"Why?"`} })
	rejected := a.list(func() []string { return []string{maybe(lifetime()), maybe(`"rejected_by":"judge"`)} })
	return a.object("top", maybe(`"schema_version":1`), maybe(`"protected":["data/"]`), `"rules":`+rules,
		`"nominations":`+a.object("nominations", `"consults":`+consults, `"rejected":`+rejected))
}

type object = map[string]json.RawMessage

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return value
}

// objectsOf reads a rulebook without this package, and names each object as the author does.
func objectsOf(t *testing.T, text string) (byPlace map[string]object, lists [][]object) {
	top := decode[object](t, []byte(text))
	nominations := decode[object](t, top["nominations"])
	byPlace = map[string]object{"top": top, "nominations": nominations}
	for _, list := range []json.RawMessage{top["rules"], nominations["consults"], nominations["rejected"]} {
		entries := decode[[]object](t, list)
		for _, entry := range entries {
			byPlace[decode[string](t, entry["glob"])] = entry
		}
		lists = append(lists, entries)
	}
	return byPlace, lists
}

func TestWriterProperties(t *testing.T) {
	for seed := range uint64(300) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 0)), unknown: map[string]string{}}
		source := a.book()
		book, err := Parse("book", source)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		text := book.Canonical()
		require := func(holds bool, property string) {
			if !holds {
				t.Fatalf("seed %d: want %s in\n%s\nwritten from\n%s", seed, property, text, source)
			}
		}
		again, err := Parse("book", text)
		require(err == nil && again.Canonical() == text, "no change on writing twice")
		require(len(book.Warnings) == min(len(a.unknown), mostWarnings), "a warning for each unknown field")
		require(strings.HasPrefix(text, "{\n  \"schema_version\": 1,\n  \"rules\": [") && strings.HasSuffix(text, "\n}\n"), "the frame")
		require(!strings.Contains(text, `\u003c`), "no HTML escaping")
		require(strings.Index(text, `"consults"`) < strings.Index(text, `"rejected"`), "consults first")
		require(!strings.Contains(text[:strings.Index(text, `"nominations"`)], "\n  \"x"), "unknown keys last")

		before, _ := objectsOf(t, source)
		after, lists := objectsOf(t, text)
		require(len(after) == len(before), "every entry")
		squeeze := func(value []byte) string { return strings.Join(strings.Fields(string(value)), "") }
		for place, members := range before {
			isEntry := members["glob"] != nil
			require(!isEntry || len(after[place]) == len(members), "no field added to "+place)
			for key, value := range members {
				if isEntry || key[0] == 'x' || key == "protected" {
					require(squeeze(after[place][key]) == squeeze(value), place+" to keep "+key)
				}
			}
		}
		byGlob := func(x, y object) int { return cmp.Compare(decode[string](t, x["glob"]), decode[string](t, y["glob"])) }
		group := map[string]int{`"delete-once-served"`: 1, `"temporary"`: 2, `"keep"`: 3}
		require(slices.IsSortedFunc(lists[0], func(x, y object) int {
			return cmp.Or(group[string(x["lifetime"])]-group[string(y["lifetime"])], byGlob(x, y))
		}), "rules by lifetime, then glob")
		require(slices.IsSortedFunc(lists[1], byGlob) && slices.IsSortedFunc(lists[2], byGlob), "nominations by glob")
	}
}

func TestWriteReportsOnlyAChange(t *testing.T) {
	book := &Book{Path: filepath.Join(t.TempDir(), "new", "rulebook.json")}
	book.SetRule(Rule{Glob: "*.log", Lifetime: Temporary})
	for _, want := range []bool{true, false} {
		if isChanged, err := book.Write(); err != nil || isChanged != want {
			t.Fatalf("got %t, %v; want %t", isChanged, err, want)
		}
	}
	if text, _ := os.ReadFile(book.Path); string(text) != book.Canonical() {
		t.Errorf("the file holds %q", text)
	}
}

func (a *author) pick(from ...string) string { return from[a.IntN(len(from))] }
