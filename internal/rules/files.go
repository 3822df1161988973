package rules

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// listFiles returns the files on disk that are tracked or not ignored, in order. Only git knows all the
// places that an ignore pattern can come from, so without it no untracked file is seen.
func (w *Workspace) listFiles(ctx context.Context) (files []string, err error) {
	named, err := w.git().list(ctx, "", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil && ctx.Err() == nil {
		if !w.isGitMissing {
			w.env.Console.Warnf("%v, so calib sees only the files of the last commit, and cannot tell which others are ignored", err)
		}
		named, w.isGitMissing = slices.Collect(maps.Keys(w.tree.Files)), true
	}
	slices.Sort(named)
	links := w.newLinkFinder()
	for _, file := range slices.Compact(named) {
		if ctx.Err() != nil {
			break
		}
		// Git lists another repository as a directory.
		info, err := os.Lstat(filepath.Join(w.root(), file))
		if err == nil && !info.IsDir() && !links.isOrIsBelowLink(path.Dir(file)) && !w.isRulebook(file) {
			files = append(files, file)
		}
	}
	return files, ctx.Err()
}

// linkFinder remembers which directories are reached through a symbolic link.
type linkFinder struct {
	root  string
	known map[string]bool
}

func (w *Workspace) newLinkFinder() linkFinder {
	return linkFinder{w.root(), map[string]bool{".": false}}
}

func (f linkFinder) isOrIsBelowLink(dir string) bool {
	isLinked, ok := f.known[dir]
	if !ok {
		info, err := os.Lstat(filepath.Join(f.root, dir))
		isLinked = err == nil && info.Mode()&fs.ModeSymlink != 0 || f.isOrIsBelowLink(path.Dir(dir))
		f.known[dir] = isLinked
	}
	return isLinked
}

func (w *Workspace) hasFile(file string) bool {
	_, isFound := slices.BinarySearch(w.files, file)
	return isFound
}

// filesBelow lists the files in a directory, at any depth.
func (w *Workspace) filesBelow(dir string) []string {
	first, _ := slices.BinarySearch(w.files, dir+"/")
	end, _ := slices.BinarySearch(w.files, dir+string('/'+1))
	return w.files[first:end]
}

// readText fills a buffer with the start of a file. A binary or unreadable file gives nothing, and so does
// a pipe. A link gives the path that it holds, as in git, since the file that it leads to may be ignored.
func readText(root *os.Root, file string, buffer []byte) []byte {
	if target, err := root.Readlink(file); err == nil {
		return buffer[:copy(buffer, target)]
	}
	handle, err := root.OpenFile(file, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer handle.Close()
	n, _ := handle.Read(buffer)
	if bytes.IndexByte(buffer[:n], 0) >= 0 {
		return nil
	}
	return buffer[:n]
}

// packageFolders are the directories that a package manager fills.
var packageFolders = []string{"node_modules", "bower_components", ".venv", "site-packages"}

// packageFolderOf returns the outermost such directory above a file, with its slash, or nothing.
func packageFolderOf(file string) string {
	end := 0
	for name := range strings.SplitAfterSeq(file, "/") {
		end += len(name)
		if dir, isDir := strings.CutSuffix(name, "/"); isDir && slices.Contains(packageFolders, dir) {
			return file[:end]
		}
	}
	return ""
}

// committedPackages lists the package folders that git tracks. No rule can clear one, since source code is protected.
func (w *Workspace) committedPackages() (folders []string) {
	for _, file := range w.files {
		if folder := packageFolderOf(file); folder != "" && w.tree.IsTracked(file) {
			folders = append(folders, folder)
		}
	}
	return slices.Compact(folders)
}
