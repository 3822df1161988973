package page

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/calib/calib/internal/timestamp"
)

var frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\z)`)

// field is a value in the front matter, as it is written.
type field struct {
	text string
	line int
}

func (p *Page) field(key string) field {
	if p.front == nil {
		p.front = map[string]field{}
		p.readFrontMatter()
	}
	return p.front[key]
}

func (p *Page) readFrontMatter() {
	span := frontMatter.FindStringSubmatchIndex(p.text)
	if span == nil {
		return
	}
	text, firstLine := PlainSpaces(p.text[span[2]:span[3]]), p.lineAt(span[2])
	if err := p.addFields(text, firstLine); err != nil {
		p.warnf(firstLine, "the front matter is not valid (%v), so only its valid lines are read; put a value that holds a colon in quotes", err)
		// One unquoted title must not cost a page its date, or its privacy.
		for i, line := range strings.Split(text, "\n") {
			if !strings.HasPrefix(line, " ") {
				_ = p.addFields(line, firstLine+i)
			}
		}
	}
}

func (p *Page) addFields(text string, firstLine int) error {
	var values map[string]yaml.Node
	err := yaml.Unmarshal([]byte(text), &values)
	for key, value := range values {
		if value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
			p.front[strings.ToLower(key)] = field{strings.TrimSpace(value.Value), firstLine + value.Line - 1}
		}
	}
	return err
}

// Title is the front matter's, or empty.
func (p *Page) Title() string { return p.field("title").text }

// Author is the front matter's, or empty.
func (p *Page) Author() string { return p.field("author").text }

// Date is a date that a page states.
type Date struct {
	timestamp.Date
	IsFromName bool
}

var (
	// A diary entry or a meeting is of the day in its name, whatever front matter was pasted into it.
	namedForItsDay = regexp.MustCompile(`(?i)^(?:daily|meetings)/`)
	dateInName     = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
)

// Dates returns when the page says that it was written and last changed. Either may be nil.
func (p *Page) Dates(now time.Time) (written, updated *Date) {
	var named *Date
	if date, err := timestamp.ParseDate(dateInName.FindString(path.Base(p.Name)), timestamp.Unknown); err == nil && isPlausible(date, now) {
		if named = (&Date{date, true}); namedForItsDay.MatchString(p.Name) {
			return named, named
		}
	}
	if written = cmp.Or(p.firstDate(now, "event_date", "date", "published"), named); written == nil {
		written = p.firstDate(now, "created")
	}
	return written, cmp.Or(p.firstDate(now, "updated"), written)
}

func (p *Page) firstDate(now time.Time, keys ...string) *Date {
	for _, key := range keys {
		stated := p.field(key)
		date, err := timestamp.ParseDate(stated.text, timestamp.Unknown)
		switch {
		case stated.text == "", stated.text == "true", stated.text == "false": // blogs use "published" as a switch
		case err != nil:
			p.warnf(stated.line, "%v; write it as YYYY-MM-DD. Until then it does not date the page", err)
		case !isPlausible(date, now):
			p.warnf(stated.line, "%s is over a year ahead, so it does not date the page; check the year", date)
		default:
			return &Date{Date: date}
		}
	}
	return nil
}

// isPlausible rejects a mistyped year, which would make a page later than every take.
func isPlausible(date timestamp.Date, now time.Time) bool { return date.Before(now.AddDate(1, 0, 0)) }
