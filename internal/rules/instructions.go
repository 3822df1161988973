package rules

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
)

var (
	// instructionFile matches the files in which a repository tells agents and people how to work in it.
	instructionFile = regexp.MustCompile(`(?i)(^|/)(agents?\.md|claude(\.local)?\.md|gemini\.md|contributing(\.\w+)?|\.(cursor|windsurf|cline)rules|` +
		`copilot-instructions\.md|(\.(cursor|claude|windsurf)/rules|\.clinerules|\.github/instructions)/.+)$`)
	// A README names most folders just to say what they are, so only its pleas count.
	readme = regexp.MustCompile(`(?i)(^|/)readme(\.\w+)?$`)
	plea   = regexp.MustCompile(`(?i)\b((do|must|should|may)( not|n['’]t)|never)( ever| be)? (delete|remove|clean|prune|touch)d?|only copy|must (stay|remain|be (kept|preserved|retained))`)
	// A line that starts with "Keep" is a plea too, but only about a folder that it names.
	keepOrder = regexp.MustCompile(`(?i)^\W*(always )?(keep|preserve|retain)\b`)
	// pathWord matches a span of code, or else a word and whatever calls it a folder.
	pathWord = regexp.MustCompile("`([^`]+)`|([\\pL\\pN_.~*@/-]+)((?i: (?:folder|director|dir\\b)))?")
)

// instruction is a line of the repository's own instructions that names a folder or, if it is a plea, a file.
type instruction struct {
	file, folder, text string
	line               int
	isPlea, isFile     bool
}

func (i instruction) String() string {
	if !i.isFile {
		i.folder += "/"
	}
	return fmt.Sprintf("%s:%d names %s: \"%s\"", i.file, i.line, i.folder, render.Shorten(i.text, 200))
}

// instructions holds the most telling line on each folder: its first plea, or else its first mention.
type instructions map[string]instruction

func (w *Workspace) readInstructions(ctx context.Context) (instructions, error) {
	files := filesWhere(ctx, w.files, func(file string) bool {
		return (readme.MatchString(path.Base(file)) || instructionFile.MatchString(file)) && packageFolderOf(file) == ""
	})
	found, folders := instructions{}, indexFolders(w.files)
	return found, w.readTexts(ctx, files, searchedBytes, func(file string, content []byte) {
		isReadme := readme.MatchString(path.Base(file))
		var reading instructionReader
		for i, text := range strings.Split(string(content), "\n") {
			if ctx.Err() != nil {
				break
			}
			isPlea, isDrawing := reading.read(text)
			if (isReadme || isDrawing) && !isPlea {
				continue
			}
			named := folders.namedIn(text, path.Dir(file))
			if isPlea {
				named = append(named, w.filesNamedIn(text, path.Dir(file))...)
			}
			quoted := strings.Join(strings.Fields(reading.lead+" "+text), " ")
			for _, place := range named {
				if earlier, ok := found[place]; !ok || isPlea && !earlier.isPlea {
					found[place] = instruction{file, place, quoted, i + 1, isPlea, w.hasFile(place)}
				}
			}
			reading.noteLead(text, len(named) > 0)
		}
	})
}

func (w *Workspace) filesNamedIn(line, home string) (files []string) {
	for _, written := range pathsIn(line) {
		files = append(files, path.Clean("./"+written), path.Join(home, written))
	}
	return slices.DeleteFunc(files, func(file string) bool { return !w.hasFile(file) })
}

// folderIndex finds folders by any end of their path: a/b/c is under a/b/c, b/c and c.
type folderIndex map[string][]string

func indexFolders(files []string) folderIndex {
	index, isIndexed := folderIndex{}, map[string]bool{".": true}
	for _, file := range files {
		for dir := path.Dir(file); !isIndexed[dir]; dir = path.Dir(dir) {
			isIndexed[dir] = true
			for end := dir; end != ""; _, end, _ = strings.Cut(end, "/") {
				index[end] = append(index[end], dir)
			}
		}
	}
	return index
}

// namedIn finds the folders that a line names: from the root, or anywhere below home, the directory of its file.
func (index folderIndex) namedIn(line, home string) (folders []string) {
	for _, written := range pathsIn(line) {
		if star := strings.IndexByte(written, '*'); star >= 0 {
			written = path.Dir(written[:star]) // a glob names the folder that it starts from
		}
		if written = path.Clean("./" + written); strings.HasPrefix(written, "../") {
			written = path.Join(home, written)
		}
		for _, folder := range index[written] {
			if home == "." || folder == written || strings.HasPrefix(folder, home+"/") {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// pathsIn lists what may be a path in a line. Outside a plea, a bare word such as "logs" is
// only prose, unless it is set as code or called a folder.
func pathsIn(line string) (paths []string) {
	isPlea := plea.MatchString(line)
	for _, match := range pathWord.FindAllStringSubmatch(strings.ReplaceAll(line, `\`, "/"), -1) {
		code, word, isCalledFolder := match[1], match[2], match[3] != ""
		if code != "" {
			paths = append(append(paths, code), pathsIn(code)...) // it may be a whole command
		} else if isPlea || isCalledFolder || strings.Contains(word, "/") {
			paths = append(paths, strings.TrimLeft(strings.TrimRight(word, ".*"), "*/"))
		}
	}
	return paths
}

// on returns the line that bears most on some files: a plea before a mention, then the one on the deepest folder.
func (in instructions) on(files ...string) (best instruction, isNamed bool) {
	for _, file := range files {
		for dir := file; dir != "."; dir = path.Dir(dir) {
			if i, ok := in[dir]; ok && (i.isPlea && !best.isPlea || i.isPlea == best.isPlea && len(i.folder) > len(best.folder)) {
				best, isNamed = i, true
			}
		}
	}
	return best, isNamed
}

// heed turns a deletion rule into a question if the instructions name a folder above one of its files, whatever the judge said.
func (in instructions) heed(item *Item) {
	line, isNamed := in.on(item.matches...)
	switch {
	case !isNamed:
	case item.Kind == Question:
		item.Why += fmt.Sprintf(" %s.", line)
	case item.isOpen() && item.Deletes():
		item.ask(fmt.Sprintf("%s But %s. Can they go?", item.Why, line))
	}
}
