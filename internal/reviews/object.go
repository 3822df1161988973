package reviews

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
)

// object reads the members of a pull request, or of a part of it. All parts share the first failure.
type object struct {
	members map[string]jsonl.Value
	err     *error
}

func (o object) get(name string) jsonl.Value { return o.members[strings.ToLower(name)] }

func (o object) refuse(name, wanted string) {
	if *o.err == nil {
		*o.err = fmt.Errorf("%s is %.60s; it must be %s", name, cmp.Or(o.get(name).Raw, "missing"), wanted)
	}
}

// lacks lists the fields that are absent. One that is null is there.
func (o object) lacks(fields []string) string {
	var missing []string
	for _, field := range fields {
		if !o.get(field).Exists() {
			missing = append(missing, field)
		}
	}
	return strings.Join(missing, ", ")
}

func (o object) text(name string) string {
	value := o.get(name)
	if !jsonl.IsText(value) && !jsonl.IsNull(value) {
		o.refuse(name, "text in quotes")
	}
	return value.Str
}

func (o object) child(name string) object {
	value := o.get(name)
	if !value.IsObject() && !jsonl.IsNull(value) {
		o.refuse(name, "an object, as gh prints it")
	}
	return object{jsonl.Members(value), o.err}
}

func (o object) list(name string) (elements []object) {
	value := o.get(name)
	if nodes := value.Get("nodes"); value.IsObject() && nodes.Exists() {
		value = nodes
	}
	for _, element := range value.Array() {
		if !value.IsArray() || !element.IsObject() && !jsonl.IsNull(element) {
			o.refuse(name, "a list of objects, as gh prints it")
		}
		if element.IsObject() {
			elements = append(elements, object{jsonl.Members(element), o.err})
		}
	}
	return elements
}

func (o object) time(name string) *int64 {
	text := strings.TrimSpace(o.text(name))
	if text == "" {
		return nil
	}
	t, err := timestamp.Parse(text)
	if err != nil || len(text) <= len("2026-03-14") { // a day alone cannot tell before the merge from after it
		o.refuse(name, "a time such as 2026-03-14T09:30:00Z")
	}
	if t.IsZero() { // how gh prints a time that is missing
		return nil
	}
	return new(t.UnixMicro())
}

var fullHash = regexp.MustCompile(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

func (o object) hash(name string) *string {
	hash := strings.ToLower(strings.TrimSpace(o.text(name)))
	if hash != "" && !fullHash.MatchString(hash) {
		o.refuse(name, "a commit's whole hash")
	}
	return store.Null(hash)
}

func (o object) state() *string {
	state := strings.ToUpper(strings.TrimSpace(o.text("state")))
	switch state {
	case "APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING":
	default:
		o.refuse("state", "APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED or PENDING")
	}
	return &state
}

// login is nil for a deleted user, whom GitHub gives as null, with no login, or as "ghost".
func (o object) login() *string {
	login := bareLogin(o.child("author").text("login"))
	if login == "ghost" {
		return nil
	}
	return store.Null(login)
}

// bareLogin drops the marks by which gh and GitHub's REST API tell an app from a person.
func bareLogin(login string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(login), "app/"), "[bot]")
}
