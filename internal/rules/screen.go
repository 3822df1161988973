package rules

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// screen holds a nomination to the tests of quality, then to the intake filter. An amended rule passes it again.
func (w *Workspace) screen(ctx context.Context, item *Item) error {
	if err := item.Glob.Check(); err != nil {
		item.close(Flagged, "%v", err)
		return nil
	}
	for _, test := range []func(context.Context, *Item) error{w.requireClass, w.narrow, w.requireSafeReach, w.filter} {
		if err := test(ctx, item); err != nil || !item.isOpen() {
			return err
		}
	}
	return nil
}

func (w *Workspace) requireClass(ctx context.Context, item *Item) error {
	if !item.Deletes() {
		return nil
	}
	// A person may have turned down the glob in just the form in which it was nominated.
	if err := w.filter(ctx, item); err != nil || !item.isOpen() {
		return err
	}
	if class := generalize(item.Glob, false); class != item.Glob && class.Check() == nil {
		item.notef("Generalized from %s, which names one instance.", item.Glob)
		item.Glob = class
	}
	if !isClass(item.Glob) {
		item.close(Flagged, "it can only ever match the file that it names, and a deletion rule must name a class")
	}
	return nil
}

// narrow lets the cluster's own shapes compete with a deletion glob.
func (w *Workspace) narrow(ctx context.Context, item *Item) error {
	if !item.Deletes() {
		return nil
	}
	rivals := slices.DeleteFunc([]pathglob.Glob{item.Glob, item.cluster.Shape, item.cluster.TightShape}, func(g pathglob.Glob) bool {
		return g.Check() != nil || !isClass(g)
	})
	if err := w.match(ctx, rivals...); err != nil {
		return err
	}
	winner, err := store.One[pathglob.Glob](ctx, w.env.DB, queries.SQL("glob_narrowest"),
		sql.Named("globs", jsonl.Marshal(rivals)), sql.Named("cluster", item.cluster.Shape))
	if err == nil && winner != item.Glob {
		item.notef("Chosen over %s because the narrower glob errs safely: what it misses is only left in place.", item.Glob)
		item.Glob = winner
	}
	return err
}

// reach is a row of glob_reach.
type reach struct {
	Matches, InCluster, Kept int
	Protected                *string
}

func (w *Workspace) reach(ctx context.Context, glob, cluster pathglob.Glob) (reach, error) {
	if err := w.match(ctx, glob); err != nil {
		return reach{}, err
	}
	return store.One[reach](ctx, w.env.DB, queries.SQL("glob_reach"), sql.Named("glob", glob), sql.Named("cluster", cluster))
}

func (w *Workspace) requireSafeReach(ctx context.Context, item *Item) error {
	reach, err := w.reach(ctx, item.Glob, item.cluster.Shape)
	switch {
	case err != nil:
	case item.Deletes() && reach.Protected != nil:
		item.close(Flagged, "it would delete %s, which is protected", *reach.Protected)
	case reach.InCluster == 0:
		item.close(Flagged, "it matches no file of the cluster that it was nominated for, %s", item.cluster.Shape)
	}
	return err
}

// relatedRejection is a row of intake_filter.
type relatedRejection struct {
	Glob            pathglob.Glob `json:"glob"`
	Lifetime        *string       `json:"lifetime,omitempty"`
	RejectedBy      *string       `json:"rejected_by,omitempty"`
	Why             *string       `json:"why,omitempty"`
	ConsiderInstead *string       `json:"consider_instead,omitempty"`
	IsRepeat        bool          `json:"-"`
}

func (w *Workspace) loadRejections(ctx context.Context) error {
	for _, r := range slices.Concat(w.Project.Rejected, w.Global.Rejected) {
		err := w.env.DB.Exec(ctx, "INSERT INTO book_rejections VALUES (?, ?, ?, ?, ?)",
			r.Glob, store.Null(string(r.Lifetime)), store.Null(r.RejectedBy), store.Null(r.Why), store.Null(r.ConsiderInstead))
		if err = cmp.Or(err, w.match(ctx, r.Glob)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) filter(ctx context.Context, item *Item) (err error) {
	if err := w.match(ctx, item.Glob); err != nil {
		return err
	}
	item.related, err = store.Select[relatedRejection](ctx, w.env.DB, queries.SQL("intake_filter"),
		sql.Named("glob", item.Glob), sql.Named("lifetime", item.Lifetime))
	if len(item.related) > 0 && item.related[0].IsRepeat {
		item.close(Dropped, "%s", cmp.Or(ingest.Value(item.related[0].Why), "no reason was given"))
	}
	return err
}
