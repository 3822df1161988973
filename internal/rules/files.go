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

	"golang.org/x/sync/errgroup"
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
	files = filesWhere(ctx, distinct(named), func(file string) bool {
		info, err := os.Lstat(filepath.Join(w.root(), file))
		return err == nil && !info.IsDir() // git lists another repository as a directory
	})
	links := w.newLinkFinder()
	return slices.DeleteFunc(files, func(file string) bool { return links.isOrIsBelowLink(path.Dir(file)) || w.isRulebook(file) }), ctx.Err()
}

// inParallel shares files among a few goroutines, and joins their results in the order of the files.
func inParallel[T any](files []string, work func(share []string) ([]T, error)) ([]T, error) {
	var group errgroup.Group
	results := make([][]T, 8)
	for i := range results {
		group.Go(func() (err error) {
			results[i], err = work(files[i*len(files)/len(results) : (i+1)*len(files)/len(results)])
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(results...), err
}

// filesWhere returns the files that pass a test, which it runs in parallel. Once ctx ends, no more pass.
func filesWhere(ctx context.Context, files []string, test func(file string) bool) []string {
	passed, _ := inParallel(files, func(share []string) ([]string, error) {
		return slices.DeleteFunc(slices.Clone(share), func(file string) bool { return ctx.Err() != nil || !test(file) }), nil
	})
	return passed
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

// readTexts lends use the text of each file, up to limit bytes. It opens a directory once for all the files
// that come together in it, since os.Root takes two system calls for each step of a path.
func (w *Workspace) readTexts(ctx context.Context, files []string, limit int, use func(file string, text []byte)) error {
	root, err := os.OpenRoot(w.root())
	if err != nil {
		return err
	}
	defer root.Close()
	for buffer := make([]byte, limit); len(files) > 0 && ctx.Err() == nil; {
		dir := path.Dir(files[0])
		folder, err := root.OpenRoot(dir)
		for ; len(files) > 0 && path.Dir(files[0]) == dir; files = files[1:] {
			if err != nil {
				use(files[0], nil)
			} else if ctx.Err() == nil {
				use(files[0], readText(folder, path.Base(files[0]), buffer))
			}
		}
		if err == nil {
			_ = folder.Close()
		}
	}
	return ctx.Err()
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
