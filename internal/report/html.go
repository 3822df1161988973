package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

var (
	//go:embed *.html
	layouts embed.FS
	//go:embed style.css
	style string
)

// WriteHTML writes the page. The template escapes all that comes from users.
func (p Page) WriteHTML(w io.Writer) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"text":    func(text string) string { return shorten(text, longestText) },
		"round":   render.Round,
		"percent": percent,
		"rate":    render.Percent,
		"count":   render.Count[int],
		"title":   func(source string) string { return scoring.SourceTitles[source] },
		"spans":   spans,
		"parts":   parts,
		"page":    func() Page { return p },
	}).ParseFS(layouts, "*.html")
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

const longestText, longestSentence = 200, 800

func shorten(text string, limit int) string { return render.Shorten(render.Escape(text), limit) }

func percent(rate float64) string { return render.Percent(&rate) }

// parts splits a path that is too long for a phone's line where it may break.
func parts(name string) []string {
	const fitsALine = 32
	if name = shorten(name, longestText); len(name) <= fitsALine {
		return []string{name}
	}
	return strings.SplitAfter(name, "/")
}

// span is part of a sentence. One that runs from right to left is set apart, or a number after it would move in front.
type span struct {
	Text                  string
	IsCode, IsRightToLeft bool
}

const rightToLeft = `[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]`

var specialSpan = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`([^`]*)`|" + rightToLeft + `(?:[\s\pM]*` + rightToLeft + `)*\pM*`)
})

func spans(sentence string) (all []span) {
	sentence = shorten(sentence, longestSentence)
	end := 0
	for _, at := range specialSpan().FindAllStringSubmatchIndex(sentence, -1) {
		special := span{Text: sentence[at[0]:at[1]], IsRightToLeft: true}
		if at[2] >= 0 {
			special = span{Text: sentence[at[2]:at[3]], IsCode: true}
		}
		all, end = append(all, span{Text: sentence[end:at[0]]}, special), at[1]
	}
	return append(all, span{Text: sentence[end:]})
}

// Contents lists the sections that the page has, in order.
func (p Page) Contents() (sections []render.Link) {
	add := func(isThere bool, id, title string) {
		if isThere {
			sections = append(sections, render.Link{Label: title, URL: "#" + id})
		}
	}
	add(len(p.Repos) > 1, "repositories", "Repositories")
	if len(p.Repos) == 1 {
		id := fmt.Sprint(p.Repos[0].RepoID)
		add(true, "time-"+id, "Failures over time")
		add(true, "unseen-"+id, "What could be merged unseen")
		add(len(p.Repos[0].Files) > 0, "places-"+id, "Where the faults are")
		add(p.HasAgents(), "agents-"+id, "Coding agents")
	}
	add(len(p.Reviews.Reviewers) > 0, "reviewers", "Reviewers")
	add(p.ListsFailures(), "failed", p.FailedTitle())
	for _, source := range p.Sources {
		add(true, source.Name, scoring.SourceTitles[source.Name])
	}
	add(p.Passes.WhyEmpty() == "", "passes", "Passes that were wrong")
	add(len(p.Falsified) > 0, "falsified", "Latest wrong verdicts")
	add(len(p.Limits())+len(p.LeftOut) > 0, "limits", "What the figures cannot show")
	add(len(p.Findings()) > 0, "words", "Words and colours")
	return sections
}
