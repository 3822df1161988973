package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/pathglob"
)

// shape is a row of file_shapes: the groups that a file could belong to, from narrow to wide.
type shape struct {
	Path, Unit, Directory, Extension string
	Word                             *string
	Shape, TightShape                pathglob.Glob
	Family, Kin                      *string
	IsConventional                   bool
	// IsSuspect is true if anything in the path suggests clutter.
	IsSuspect bool

	convention *convention
	// class is the glob for names like the file's, if the name is a convention.
	class pathglob.Glob
}

var firstWord = regexp.MustCompile(`^(\pL{3,})([-_ ]?)`)

func shapeOf(file string) shape {
	unit, folder := unitOf(file)
	dir, name := path.Split(strings.TrimSuffix(unit, "/"))
	s := shape{Path: file, Unit: unit, Directory: dir, Extension: "/", convention: folder}
	word := firstWord.FindStringSubmatch(name)
	if word != nil {
		s.Word = new(strings.ToLower(word[1]))
	}
	glob, quotedDir := pathglob.Quote(unit), pathglob.Quote(dir)
	if unit == file {
		s.Extension = path.Ext(name)
		if s.convention, s.class = conventionOf(name); s.class != "" {
			glob = quotedDir + s.class
		}
		if anyName := "*" + string(pathglob.Quote(s.Extension)); s.Extension != "" {
			if word != nil && word[2] != "" {
				s.Family = new(string(quotedDir) + word[0] + anyName)
			}
			if dir != "" { // all sorts of files share the root
				s.Kin = new(string(quotedDir) + anyName)
			}
		}
	}
	s.Shape, s.TightShape = generalize(glob, false), generalize(glob, true)
	s.IsConventional = s.convention != nil
	s.IsSuspect = lastingWords.firstIn(dir) == "" && (s.IsConventional || isStamped(name) || outputWords.firstIn(dir) != "")
	return s
}

// unitOf returns the outermost directory that is a cache or one of a series, or else the file itself.
func unitOf(file string) (string, *convention) {
	segments := strings.Split(file, "/")
	for i, name := range segments[:len(segments)-1] {
		unit := strings.Join(segments[:i+1], "/") + "/"
		switch {
		case toolCache.name.MatchString(name + "/"):
			return unit, &toolCache
		case len(tokensOf(name)) > 0 && isNamedForRuns(segments[:i+1]):
			return unit, &runFolder
		case isStamped(name):
			return unit, nil
		}
	}
	return file, nil
}

func isStamped(name string) bool {
	return slices.ContainsFunc(tokensOf(name), func(t token) bool { return t.isStamp })
}
