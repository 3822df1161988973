package rules

import (
	"context"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/calib/calib/internal/render"
)

var (
	// instructionFile matches the files in which a repository tells agents and people how to work in it.
	instructionFile = regexp.MustCompile(`(?i)(^|/)(agents?\.md|claude(\.local)?\.md|gemini\.md|contributing(\.\w+)?|\.(cursor|windsurf|cline)rules|` +
		`copilot-instructions\.md|(\.(cursor|claude|windsurf)/rules|\.clinerules|\.github/instructions)/.+)$`)
	// A README names most folders just to say what they are, so only its pleas count.
	readme = regexp.MustCompile(`(?i)(^|/)readme(\.\w+)?$`)
	plea   = regexp.MustCompile(`(?i)\b((do )?not|don['’]t|never)( ever| be)? (delete|remove|clean|prune|touch)d?|only copy|must (stay|remain|be (kept|preserved))`)
	// A line that starts with "Keep" is a plea too, but only about a folder that it names.
	keepOrder = regexp.MustCompile(`(?i)^\W*(always )?(keep|preserve|retain)\b`)
	pathWord  = regexp.MustCompile("(`?)([\\pL\\pN_.~*@/\\\\-]+)(`|(?i: (?:folder|director|dir\\b)))?")
)

// instruction is a line of the repository's own instructions that names a folder.
type instruction struct {
	file, folder, text string
	line               int
	isPlea             bool
}

func (i instruction) String() string {
	return fmt.Sprintf("%s:%d names %s/: \"%s\"", i.file, i.line, i.folder, render.Shorten(i.text, 200))
}

// instructions holds the most telling line on each folder: its first plea, or else its first mention.
type instructions map[string]instruction

func (w *Workspace) readInstructions(ctx context.Context) (instructions, error) {
	root, err := os.OpenRoot(w.root())
	if err != nil {
		return nil, err
	}
	defer root.Close()
	found, buffer := instructions{}, make([]byte, searchedBytes)
	for _, file := range w.files {
		if ctx.Err() != nil {
			break
		}
		isReadme := readme.MatchString(path.Base(file))
		if !isReadme && !instructionFile.MatchString(file) || packageFolderOf(file) != "" {
			continue
		}
		for i, text := range strings.Split(string(readText(root, file, buffer)), "\n") {
			isPlea := plea.MatchString(text) || keepOrder.MatchString(text)
			if isReadme && !isPlea {
				continue
			}
			for _, folder := range w.foldersNamed(text, path.Dir(file), isPlea) {
				if earlier, ok := found[folder]; !ok || isPlea && !earlier.isPlea {
					found[folder] = instruction{file, folder, strings.TrimSpace(text), i + 1, isPlea}
				}
			}
		}
	}
	return found, ctx.Err()
}

// foldersNamed finds the folders that a line names, from the root or from home, the directory of its file.
// Outside a plea, a bare word such as "logs" is only prose unless it is set as code or called a folder.
func (w *Workspace) foldersNamed(line, home string, isPlea bool) (folders []string) {
	for _, match := range pathWord.FindAllStringSubmatch(line, -1) {
		written := strings.ReplaceAll(strings.Trim(strings.TrimRight(match[2], "."), "*"), `\`, "/")
		if !isPlea && !strings.Contains(written, "/") && match[3] == "" {
			continue
		}
		if star := strings.IndexByte(match[2], '*'); star > 0 && strings.Contains(match[2][:star], "/") && !strings.HasSuffix(match[2], "**") {
			written = path.Dir(match[2][:star]) // a glob names the folder that it starts from
		}
		for _, folder := range []string{path.Clean("./" + written), path.Join(home, written)} {
			if strings.Trim(written, "./") != "" && len(w.filesBelow(folder)) > 0 {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// on returns the line that bears most on some files: a plea before a mention, then the one on the deepest folder.
func (in instructions) on(files ...string) (best instruction, isNamed bool) {
	for _, file := range files {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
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
