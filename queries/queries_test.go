package queries

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	saysWhatARowIs  = regexp.MustCompile(`(?i)\bone row\b`)
	endsInSemicolon = regexp.MustCompile(`\n(?:-?[^-\n])*;\n$`)
)

func TestEachFileOpensWithItsVersionAndPurpose(t *testing.T) {
	var names []string
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".sql" {
			return err
		}
		name := regexp.MustCompile(`(\.view|\.table|\.step)?\.sql$`).ReplaceAllString(path.Base(file), "")
		query, isEmbedded := Find(name)
		switch {
		case !isEmbedded || query.Subject != path.Dir(file) || slices.Contains(names, name):
			t.Errorf("%s is outside a subject's folder, or shares its name with another file", file)
		case !slices.Contains([]Kind{View, Table, Twin, Step, Select}, query.Kind):
			t.Errorf("%s is of the unknown kind %q", file, query.Kind)
		case query.Version < 1 || !strings.HasSuffix(query.Purpose, "."):
			t.Errorf("%s needs a version from 1 up and a purpose in whole sentences", file)
		case query.Kind == Twin && (query.Applies == "" || Named(query.Plain()).Kind != View):
			t.Errorf("%s must be named for a view, and say when it applies", file)
		case (query.Kind == Table) != (query.Refills != ""):
			t.Errorf("%s must say what it refills if, and only if, it is a table", file)
		case (query.Kind == View || query.Kind == Twin) && !endsInSemicolon.MatchString(query.SQL):
			t.Errorf("%s must end in a semicolon, with no comment on that line or after it", file)
		case query.Kind != Step && !saysWhatARowIs.MatchString(query.Purpose):
			t.Errorf("%s does not say what one row is", file)
		}
		names = append(names, name)
		return nil
	})
	if err != nil || len(names) != len(All()) {
		t.Errorf("found %d files of %d: %v", len(names), len(All()), err)
	}
}
