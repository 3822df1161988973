package report

import (
	"embed"
	"html/template"
	"io"
	"strings"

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
		"style":    func() template.CSS { return template.CSS(style) },
		"text":     func(text string) string { return shorten(text, longestText) },
		"round":    render.Round,
		"percent":  percent,
		"rate":     render.Percent,
		"count":    render.Count[int],
		"title":    func(source string) string { return scoring.SourceTitles[source] },
		"spans":    func(sentence string) []string { return strings.Split(shorten(sentence, longestSentence), "`") },
		"sentence": func(text string) string { return shorten(text, longestSentence) },
		"isOdd":    func(n int) bool { return n%2 == 1 },
	}).ParseFS(layouts, "*.html")
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

const longestText, longestSentence = 200, 800

func shorten(text string, limit int) string { return render.Shorten(render.Escape(text), limit) }

func percent(rate float64) string { return render.Percent(&rate) }
