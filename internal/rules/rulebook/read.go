package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
)

// Read reads a rulebook. A file that is absent counts as empty.
func Read(path string) (*Book, error) {
	text, err := jsonl.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Book{Path: path}, nil
	} else if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads a rulebook's text. Any mistake fails the whole, since the part that was lost may be a keep rule.
func Parse(path, text string) (*Book, error) {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(r)) {
			return nil, fmt.Errorf("%s:%s: not UTF-8 text; save the file as UTF-8", path, jsonl.Position(text, at))
		}
	}
	document, err := jsonl.ParseDocument(path, text)
	if err != nil {
		return nil, err
	}
	p := &parser{Book: &Book{Path: path, Text: text}}
	p.unknown = p.object(document, fields{
		"schema_version": p.version,
		"rules":          p.each(func(v jsonl.Value) { p.Rules = append(p.Rules, p.rule(v)) }),
		"protected":      p.each(func(v jsonl.Value) { p.Protected = append(p.Protected, p.glob(v)) }),
		"nominations": func(v jsonl.Value) {
			p.unknownInNominations = p.object(v, fields{"consults": p.each(p.consult), "rejected": p.each(p.rejection)})
		},
	})
	if p.err != nil {
		return nil, p.err
	}
	return p.Book, nil
}

// parser keeps the first mistake, with its place.
type parser struct {
	*Book
	err error
}

// fields says how to read each known member of an object.
type fields map[string]func(jsonl.Value)

func (p *parser) place(at jsonl.Value) string { return p.Path + ":" + jsonl.Position(p.Text, at.Index) }

func (p *parser) require(isMet bool, at jsonl.Value, format string, args ...any) {
	if !isMet && p.err == nil {
		p.err = fmt.Errorf("%s: %s", p.place(at), fmt.Sprintf(format, args...))
	}
}

func (p *parser) expect(isFit bool, value jsonl.Value, wanted string) {
	p.require(isFit, value, "found %s; write %s there", render.Shorten(strings.Join(strings.Fields(value.Raw), " "), 40), wanted)
}

const mostWarnings = 20

var safeguard = regexp.MustCompile(`^(protect|max.?age|max.?days|age$|days$|exclu|except|ignore|keep|extra[ck]t|rule$)`)

func (p *parser) object(object jsonl.Value, known fields, required ...string) (rest unknown) {
	if p.expect(object.IsObject(), object, "an object, {…},"); p.err != nil {
		return rest
	}
	isSeen := map[string]bool{}
	object.ForEach(func(key, value jsonl.Value) bool {
		name := strings.ToLower(key.Str)
		read, isKnown := known[name]
		switch {
		case !isKnown:
			rest.members = append(rest.members, member{key.Raw, value.Raw})
			if p.Doubt == "" && safeguard.MatchString(name) {
				p.Doubt = fmt.Sprintf("%s: %s looks meant to spare files, but has no effect; use max_age_days, protected or a keep rule", p.place(key), key.Raw)
			}
			if len(p.Warnings) < mostWarnings {
				p.Warnings = append(p.Warnings, fmt.Sprintf("%s: the field %s is unknown; it is kept, and has no effect", p.place(key), key.Raw))
			}
		case !jsonl.IsNull(value):
			p.require(!isSeen[name], key, "%s appears twice in one object; merge the two", key.Raw)
			isSeen[name] = true
			read(value)
		}
		return p.err == nil
	})
	for _, name := range required {
		p.require(isSeen[name], object, "this entry has no %q; give it one", name)
	}
	return rest
}

func (p *parser) each(read func(jsonl.Value)) func(jsonl.Value) {
	return func(list jsonl.Value) {
		p.expect(list.IsArray(), list, "a list, […],")
		list.ForEach(func(_, element jsonl.Value) bool {
			read(element)
			return p.err == nil
		})
	}
}

func (p *parser) version(value jsonl.Value) {
	p.require(value.Num <= schemaVersion, value, "schema_version %s is newer than this calib knows; upgrade calib", value.Raw)
	p.expect(value.Num == schemaVersion, value, "1, without quotes,")
}

func (p *parser) glob(value jsonl.Value) pathglob.Glob {
	p.expect(jsonl.IsText(value), value, "a glob in quotes")
	err := pathglob.Glob(value.Str).Check()
	p.require(err == nil, value, "%v", err)
	return pathglob.Glob(value.Str)
}

// text reads a string or, given choices, one of them in any letter case.
func text[T ~string](p *parser, into *T, choices ...string) func(jsonl.Value) {
	return func(value jsonl.Value) {
		if len(choices) == 0 {
			*into = T(value.Str)
			p.expect(jsonl.IsText(value), value, "text in quotes")
			return
		}
		*into = T(strings.ToLower(strings.TrimSpace(value.Str)))
		p.expect(slices.Contains(choices, string(*into)), value, "one of "+strings.Join(choices, ", "))
	}
}

// LongestAgeDays keeps an age within what times can hold.
const LongestAgeDays = 100_000

func (p *parser) rule(entry jsonl.Value) (rule Rule) {
	rule.unknown = p.object(entry, fields{
		"glob":     func(v jsonl.Value) { rule.Glob = p.glob(v) },
		"lifetime": text(p, &rule.Lifetime, Lifetimes...),
		"tier":     text(p, &rule.Tier, string(Auto), string(Confirm)),
		"why":      text(p, &rule.Why),
		"max_age_days": func(v jsonl.Value) {
			rule.MaxAgeDays = new(int64(v.Num))
			p.expect(jsonl.IsNumber(v) && v.Num >= 0 && v.Num <= LongestAgeDays && v.Num == math.Trunc(v.Num), v,
				fmt.Sprintf("a whole number of days from 0 to %d, without quotes,", LongestAgeDays))
		},
		"extract": func(v jsonl.Value) {
			rule.Extract = new(jsonl.IsTrue(v))
			p.expect(v.IsBool(), v, "true or false, without quotes,")
		},
	}, "glob", "lifetime")
	return rule
}

func (p *parser) consult(entry jsonl.Value) {
	var consult Consult
	consult.unknown = p.object(entry, fields{
		"glob":     func(v jsonl.Value) { consult.Glob = p.glob(v) },
		"question": text(p, &consult.Question),
		"proposed": func(v jsonl.Value) { consult.Proposed = new(p.rule(v)) },
	}, "glob", "question")
	at := slices.IndexFunc(p.Consults, func(c Consult) bool { return c.Glob == consult.Glob })
	if at < 0 {
		p.Consults = append(p.Consults, consult)
		return
	}
	// There is one consult per glob, so a second, as a merge of branches leaves, joins the first.
	first := &p.Consults[at]
	if !strings.Contains(first.Question, consult.Question) {
		first.Question += " " + consult.Question
	}
	first.Proposed = cmp.Or(first.Proposed, consult.Proposed)
	first.adopt(consult.unknown)
}

func (p *parser) rejection(entry jsonl.Value) {
	var rejection Rejection
	rejection.unknown = p.object(entry, fields{
		"glob":             func(v jsonl.Value) { rejection.Glob = p.glob(v) },
		"lifetime":         text(p, &rejection.Lifetime, Lifetimes...),
		"rejected_by":      text(p, &rejection.RejectedBy, Human, Judge),
		"why":              text(p, &rejection.Why),
		"consider_instead": text(p, &rejection.ConsiderInstead),
	}, "glob")
	p.Rejected = append(p.Rejected, rejection)
}
