package rules

import (
	"cmp"
	"context"
	"database/sql"
	"path"
	"slices"
	"strings"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// cluster is files of the pool that share a shape.
type cluster struct {
	Shape, TightShape pathglob.Glob
	Files             int

	sample []string
	// reach is that of its shape, which may match files outside it.
	reach     reach
	outsiders []string
}

const (
	mostClusters = 200
	sampleSize   = 10
)

// namedFile is a row of named_files: a file whose name would mean the same in any directory.
type namedFile struct {
	Path, Directory, TopDirectory string
	Class                         pathglob.Glob
	// IsClutter is false if its place or its protection says that the name misleads.
	IsClutter bool
}

func (w *Workspace) namedFileOf(s shape) (file namedFile, isNamed bool) {
	name := path.Base(s.Path)
	c, class := s.convention, s.class
	if c == &toolCache {
		class = pathglob.Quote(path.Base(s.Unit)) + "/"
	} else if s.Unit != s.Path {
		c, class = conventionOf(name) // it belongs to its run folder, but a glob for its name would reach it
	}
	if c == nil || !c.isAnywhere {
		return file, false
	}
	top := s.Directory[:strings.IndexByte(s.Directory, '/')+1]
	return namedFile{s.Path, s.Directory, string(pathglob.Quote(top)), generalize(cmp.Or(class, pathglob.Quote(name)), false),
		s.convention == c && s.IsSuspect && w.mayGo(s.Path)}, true
}

// mayBeNamed is true of every namedFile. It spares most source code the cost of a shape.
func mayBeNamed(file string) bool {
	c, _ := conventionOf(path.Base(file))
	return c != nil || slices.ContainsFunc(strings.SplitAfter(file, "/"), toolCache.name.MatchString)
}

func (w *Workspace) mayGo(file string) bool {
	return !w.isProtected(file) && packageFolderOf(file) == ""
}

// clusters lists the pool's clusters, the likeliest clutter first.
func (w *Workspace) clusters(ctx context.Context, onlySuspects bool) ([]cluster, error) {
	db := w.env.DB
	shapes, names := store.NewInserter[shape](db, "file_shapes", ""), store.NewInserter[namedFile](db, "named_files", "")
	files := filesWhere(ctx, w.files, func(file string) bool { return w.mayGo(file) || mayBeNamed(file) })
	for _, file := range files {
		s, err := shapeOf(file), ctx.Err()
		if named, isNamed := w.namedFileOf(s); isNamed {
			err = cmp.Or(err, names.Add(ctx, named))
		}
		if w.mayGo(file) {
			err = cmp.Or(err, shapes.Add(ctx, s))
		}
		if err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(ctx.Err(), shapes.Flush(ctx), names.Flush(ctx), db.Step(ctx, "clusters_fill")); err != nil {
		return nil, err
	}
	clusters, err := store.Select[cluster](ctx, db, queries.SQL("rule_clusters"), sql.Named("only_suspects", onlySuspects))
	for i := 0; err == nil && i < min(len(clusters), mostClusters); i++ {
		var files []string
		files, err = store.Select[string](ctx, db, "SELECT path FROM cluster_files WHERE cluster = ? ORDER BY path", clusters[i].Shape)
		clusters[i].sample = spread(files, sampleSize)
	}
	return clusters, err
}

// spread picks up to n evenly from first to last, so that a sample shows the whole range.
func spread(files []string, n int) []string {
	if len(files) <= n {
		return files
	}
	picked := make([]string, n)
	for i := range picked {
		picked[i] = files[i*(len(files)-1)/(n-1)]
	}
	return picked
}
