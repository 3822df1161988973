package verdicts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

var verdictFormat = &ingest.Format{
	Name:       "verdict",
	Version:    3,
	IsLog:      true,
	IsShared:   true,
	Tables:     []string{"verdict_rows", "verdict_keys", "verdict_paths", "verdict_profiles", "verdict_projects", "predicate_rows"},
	NewDecoder: newLoader,
	Steps:      []string{"latest_verdict_wins", "latest_ledger_wins", "new_verdicts_mark"},
	Settle:     []string{"short_hashes_expand", "repeated_blames_mark", "standing_lines_link"},
	Sweep:      []string{"moved_verdicts_drop"},
}

const (
	indexCheckEvery = 4096
	// fewProjects is how many can share a path's rows before it pays to index them by project.
	fewProjects = 3
)

// loader stores verdicts. The storing goroutine sets the pace, so the decoding one does all that it can.
type loader struct {
	db         *store.DB
	verdicts   *store.Batch
	predicates *store.Inserter[predicateRow]
	backlog    backlog

	hasManyProjects bool
	restoreIndex    func(context.Context) error

	// These belong to the decoding goroutine.
	profiles  map[profile]*storedProfile
	paths     map[string]*gatedPath
	pathBytes int
}

// storedProfile gets its ids when the first verdict that has it is stored.
type storedProfile struct {
	profile
	id, projectID int64
}

// decodedVerdict is a verdict whose profile and paths are shared with others.
type decodedVerdict struct {
	profile   *storedProfile
	hash      [sha256.Size]byte
	runID     string
	madeUs    *int64
	paths     []*gatedPath
	predicate *predicateRow
	// These are nil if absent.
	commit, pullRequest driver.Value
}

func newLoader(db *store.DB) ingest.Decoder {
	return &loader{
		db:         db,
		verdicts:   db.Batch("verdict_rows", []string{"event_id", "profile_id", "made_us", "hash", "run_id", "commit_ref", "pull_request"}, ""),
		predicates: store.NewInserter[predicateRow](db, "predicate_rows", ""),
		profiles:   map[profile]*storedProfile{},
		paths:      map[string]*gatedPath{},
	}
}

func (l *loader) Decode(event *ingest.Event) (ingest.Insert, error) {
	v, err := parseVerdict(event)
	if err != nil {
		return nil, err
	}
	predicate := predicateOf(v)
	v.namesChange, v.hasPredicate = v.commit != "" || v.pullRequest != 0, predicate != nil && predicate.Form != nil
	v.isIrrefutable = len(v.paths) == 0 && !v.namesChange && !v.hasPredicate
	decoded := &decodedVerdict{
		profile: l.shareProfile(v.profile), hash: EntryHash(v.RunID, v.Skill), runID: v.RunID, madeUs: v.madeUs,
		paths: l.sharePaths(v.paths), predicate: predicate,
	}
	if v.commit != "" {
		decoded.commit = v.commit
	}
	if v.pullRequest != 0 {
		decoded.pullRequest = v.pullRequest
	}
	return func(ctx context.Context, id int64) error { return l.insert(ctx, id, decoded) }, nil
}

func (l *loader) shareProfile(p profile) *storedProfile {
	if shared, ok := l.profiles[p]; ok {
		return shared
	}
	const mostRemembered, longestRemembered = 50_000, 1 << 10 // each key keeps a line in memory
	if len(l.profiles) == mostRemembered {
		clear(l.profiles)
	}
	shared := &storedProfile{profile: p}
	if p.size() <= longestRemembered {
		l.profiles[p] = shared
	}
	return shared
}

func (l *loader) sharePaths(paths []string) []*gatedPath {
	if l.pathBytes > mostHeldPathBytes {
		l.paths, l.pathBytes = map[string]*gatedPath{}, 0
	}
	shared := make([]*gatedPath, len(paths))
	for i, path := range paths {
		if shared[i] = l.paths[path]; shared[i] == nil {
			shared[i] = &gatedPath{path: strings.Clone(path)} // a clone, or it would keep its whole line in memory
			l.paths[shared[i].path] = shared[i]
			l.pathBytes += shared[i].size()
		}
	}
	return shared
}

func (l *loader) insert(ctx context.Context, id int64, v *decodedVerdict) (err error) {
	if v.profile.id == 0 {
		err = l.storeProfile(ctx, v.profile)
	}
	if err == nil && v.predicate != nil {
		v.predicate.EventID, v.predicate.ProjectID = id, v.profile.projectID
		err = l.predicates.Add(ctx, *v.predicate)
	}
	if err != nil {
		return err
	}
	var madeUs driver.Value
	if v.madeUs != nil {
		madeUs = *v.madeUs
	}
	if err := l.verdicts.Add(ctx, id, v.profile.id, madeUs, v.hash[:], v.runID, v.commit, v.pullRequest); err != nil {
		return err
	}
	if l.backlog.add(id, v); l.backlog.isFull() {
		return l.storeBacklog(ctx)
	}
	if held := len(l.backlog.keys); held%indexCheckEvery == 0 && l.restoreIndex == nil && int64(held) > l.backlog.firstID/4 {
		// The load is large beside what is there, so building the index anew is cheaper than keeping it.
		l.restoreIndex, err = l.db.SuspendIndex(ctx, "verdict_rows_ordinary")
	}
	return err
}

func (l *loader) storeProfile(ctx context.Context, p *storedProfile) (err error) {
	p.projectID, err = l.db.FindOrAdd(ctx, "SELECT id FROM verdict_projects WHERE ledger_id = ? AND repo = ?",
		"INSERT INTO verdict_projects (ledger_id, repo) VALUES (?, ?)", p.ledgerID, p.Repo)
	if err != nil {
		return err
	}
	l.hasManyProjects = l.hasManyProjects || p.projectID > fewProjects
	var confidence *float64
	if p.hasConfidence {
		confidence = new(p.Confidence)
	}
	const columns = "(ledger_id, repo, skill, artifact_type, verdict, confidence, is_backfilled, is_irrefutable, names_change, has_predicate)"
	const values = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
	p.id, err = l.db.FindOrAdd(ctx, "SELECT id FROM verdict_profiles WHERE "+columns+" IS "+values,
		"INSERT INTO verdict_profiles "+columns+" VALUES "+values,
		p.ledgerID, p.Repo, p.Skill, store.Null(p.ArtifactType), store.Null(p.Call), confidence, p.isBackfilled, p.isIrrefutable, p.namesChange, p.hasPredicate)
	return err
}

func (l *loader) Flush(ctx context.Context) error {
	err := l.storeBacklog(ctx)
	if err == nil && l.restoreIndex != nil {
		err = l.rebuildIndex(ctx)
	}
	if err == nil && l.hasManyProjects {
		err = l.db.Step(ctx, "verdict_paths_index")
	}
	return err
}

// rebuildIndex lets SQLite sort on a second thread, in the memory that the backlog had.
func (l *loader) rebuildIndex(ctx context.Context) error {
	l.backlog = backlog{}
	debug.FreeOSMemory()
	if err := l.db.Exec(ctx, "PRAGMA threads = 1"); err != nil {
		return err
	}
	return cmp.Or(l.restoreIndex(ctx), l.db.Exec(ctx, "PRAGMA threads = 0"))
}

func (l *loader) storeBacklog(ctx context.Context) error {
	if len(l.backlog.keys) == 0 {
		return nil
	}
	defer l.backlog.reset()
	var sorting sync.WaitGroup
	sorting.Go(l.backlog.sortKeys)
	err := store.Flush(ctx, l.verdicts, l.predicates.Batch)
	if err == nil {
		err = l.backlog.storePaths(ctx, l.db)
	}
	if sorting.Wait(); err == nil {
		err = l.db.Step(ctx, "latest_verdict_wins")
	}
	if err == nil {
		err = l.backlog.storeKeys(ctx, l.db)
	}
	if err != nil {
		return err
	}
	return l.db.Steps(ctx, []string{"latest_ledger_wins", "new_verdicts_mark"}, sql.Named("first_event_id", l.backlog.firstID))
}
