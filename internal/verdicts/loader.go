package verdicts

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"slices"
	"strings"
	"sync"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

var verdictFormat = &ingest.Format{
	Name:       "verdict",
	Version:    2,
	IsLog:      true,
	IsShared:   true,
	Tables:     []string{"verdict_rows", "verdict_keys", "verdict_paths", "verdict_profiles", "verdict_projects", "predicate_rows"},
	NewDecoder: newLoader,
	Steps:      []string{"latest_verdict_wins", "latest_ledger_wins"},
	Settle:     []string{"short_hashes_expand", "repeated_blames_mark", "standing_lines_link"},
	Sweep:      []string{"verdict_paths_sweep"},
}

const (
	// heldBack bounds the keys and path rows that wait in memory to be sorted.
	heldBack = 3_000_000
	// heldPathBytes bounds the memory that distinct paths take meanwhile.
	heldPathBytes   = 32 << 20
	indexCheckEvery = 4096
	// fewProjects is how many can share a path's rows before it pays to index them by project.
	fewProjects = 3
)

// loader stores verdicts. Hashes and paths arrive in no order, so their rows are held back and
// loaded in key order, which is several times faster than scattering them over a large index.
type loader struct {
	db         *store.DB
	verdicts   *store.Batch
	predicates *store.Inserter[predicateRow]
	profiles   map[profile]profileIDs

	// byPath belongs to the decoding goroutine, and what its values hold to the storing one.
	byPath      map[string]*gatedPath
	byPathBytes int

	firstID    int64
	keys       []key
	gated      []*gatedPath
	held       int
	gatedBytes int

	hasManyProjects bool
	restoreIndex    func(context.Context) error
}

type gatedPath struct {
	path     string
	id       int64
	verdicts []gating
}

// size is roughly the memory that it takes, with its places in maps.
func (p *gatedPath) size() int { return len(p.path) + 128 }

type key struct {
	hash                [sha256.Size]byte
	ledgerID, verdictID int64
}

// gating is a verdict on a path. Millions wait in memory, so its id is kept as a distance from the loader's firstID.
type gating struct {
	madeUs                int64
	afterFirst, projectID uint32
}

type profileIDs struct{ profile, project int64 }

func newLoader(db *store.DB) ingest.Decoder {
	return &loader{
		db:         db,
		verdicts:   db.Batch("verdict_rows", []string{"event_id", "profile_id", "made_us", "hash", "run_id", "commit_ref", "pull_request"}, ""),
		predicates: store.NewInserter[predicateRow](db, "predicate_rows", ""),
		profiles:   map[profile]profileIDs{},
		byPath:     map[string]*gatedPath{},
	}
}

func (l *loader) Decode(event *ingest.Event) (ingest.Insert, error) {
	v, err := parseVerdict(event)
	if err != nil {
		return nil, err
	}
	hash, predicate := EntryHash(v.RunID, v.Skill), predicateOf(v)
	if l.byPathBytes > heldPathBytes {
		l.byPath, l.byPathBytes = map[string]*gatedPath{}, 0
	}
	paths := make([]*gatedPath, len(v.paths))
	for i, path := range v.paths {
		if paths[i] = l.byPath[path]; paths[i] == nil {
			paths[i] = &gatedPath{path: strings.Clone(path)} // a clone, or it would keep its whole line in memory
			l.byPath[paths[i].path] = paths[i]
			l.byPathBytes += paths[i].size()
		}
	}
	return func(ctx context.Context, id int64) error {
		return l.insert(ctx, id, &v, hash, paths, predicate)
	}, nil
}

func (l *loader) insert(ctx context.Context, id int64, v *verdict, hash [sha256.Size]byte, paths []*gatedPath, predicate *predicateRow) error {
	ids, err := l.idsOf(ctx, v.profile)
	if err == nil && predicate != nil {
		predicate.EventID, predicate.ProjectID = id, ids.project
		err = l.predicates.Add(ctx, *predicate)
	}
	if err != nil {
		return err
	}
	l.firstID = cmp.Or(l.firstID, id)
	var madeUs, commit, pullRequest any
	if v.pullRequest != 0 {
		pullRequest = v.pullRequest
	}
	if v.commit != "" {
		commit = v.commit
	}
	if v.madeUs != nil {
		madeUs = *v.madeUs
		l.holdPaths(paths, gating{*v.madeUs, uint32(id - l.firstID), uint32(ids.project)})
	}
	l.keys = append(l.keys, key{hash, v.ledgerID, id})
	if err := l.verdicts.Add(ctx, id, ids.profile, madeUs, hash[:], v.RunID, commit, pullRequest); err != nil {
		return err
	}
	if l.held++; l.held > heldBack || l.gatedBytes > heldPathBytes {
		return l.loadHeld(ctx)
	}
	if len(l.keys)%indexCheckEvery == 0 && l.restoreIndex == nil && int64(len(l.keys)) > l.firstID/4 {
		// The load is large beside what is there, so building the index anew is cheaper than keeping it.
		l.restoreIndex, err = l.db.SuspendIndex(ctx, "verdict_rows_ordinary")
	}
	return err
}

func (l *loader) holdPaths(paths []*gatedPath, verdict gating) {
	for _, path := range paths {
		if path.verdicts == nil {
			l.gated = append(l.gated, path)
			l.gatedBytes += path.size()
		}
		path.verdicts = append(path.verdicts, verdict)
	}
	l.held += len(paths)
}

func (l *loader) idsOf(ctx context.Context, p profile) (ids profileIDs, err error) {
	if ids, ok := l.profiles[p]; ok {
		return ids, nil
	}
	ids.project, err = l.db.FindOrAdd(ctx, "SELECT id FROM verdict_projects WHERE ledger_id = ? AND repo = ?",
		"INSERT INTO verdict_projects (ledger_id, repo) VALUES (?, ?)", p.ledgerID, p.Repo)
	if err != nil {
		return ids, err
	}
	l.hasManyProjects = l.hasManyProjects || ids.project > fewProjects
	var confidence *float64
	if p.hasConfidence {
		confidence = new(p.Confidence)
	}
	const columns, values = "(ledger_id, repo, skill, artifact_type, verdict, confidence, is_backfilled)", "(?, ?, ?, ?, ?, ?, ?)"
	ids.profile, err = l.db.FindOrAdd(ctx, "SELECT id FROM verdict_profiles WHERE "+columns+" IS "+values,
		"INSERT INTO verdict_profiles "+columns+" VALUES "+values,
		p.ledgerID, p.Repo, p.Skill, store.Null(p.ArtifactType), store.Null(p.Call), confidence, p.isBackfilled)
	const mostRemembered, longestRemembered = 50_000, 1 << 10 // each key keeps a line in memory
	if p.size() > longestRemembered {
		return ids, err
	}
	if len(l.profiles) == mostRemembered {
		clear(l.profiles)
	}
	l.profiles[p] = ids
	return ids, err
}

func (l *loader) Flush(ctx context.Context) error {
	err := l.loadHeld(ctx)
	if err == nil && l.restoreIndex != nil {
		err = l.restoreIndex(ctx)
	}
	if err == nil && l.hasManyProjects {
		err = l.db.Step(ctx, "verdict_paths_index")
	}
	return err
}

func (l *loader) loadHeld(ctx context.Context) error {
	if len(l.keys) == 0 {
		return nil
	}
	var sorting sync.WaitGroup
	sorting.Go(func() {
		slices.SortFunc(l.keys, func(a, b key) int {
			return cmp.Or(bytes.Compare(a.hash[:], b.hash[:]), cmp.Compare(a.verdictID, b.verdictID))
		})
	})
	err := store.Flush(ctx, l.verdicts, l.predicates.Batch)
	if err == nil {
		err = l.loadPaths(ctx)
	}
	if sorting.Wait(); err == nil {
		err = l.loadKeys(ctx)
	}
	l.firstID, l.keys, l.gated, l.held, l.gatedBytes = 0, nil, nil, 0, 0
	return err
}

func (l *loader) loadPaths(ctx context.Context) (err error) {
	paths := l.db.Paths()
	for _, gated := range l.gated {
		if gated.id, err = paths.ID(ctx, gated.path); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	slices.SortFunc(l.gated, func(a, b *gatedPath) int { return cmp.Compare(a.id, b.id) })
	rows := l.db.Batch("verdict_paths", []string{"path_id", "made_us", "verdict_id", "project_id"}, "")
	for _, gated := range l.gated {
		slices.SortStableFunc(gated.verdicts, func(a, b gating) int { return cmp.Compare(a.madeUs, b.madeUs) })
		for _, verdict := range slices.Compact(gated.verdicts) {
			if err := rows.Add(ctx, gated.id, verdict.madeUs, l.firstID+int64(verdict.afterFirst), int64(verdict.projectID)); err != nil {
				return err
			}
		}
		gated.verdicts = nil
	}
	return rows.Flush(ctx)
}

func (l *loader) loadKeys(ctx context.Context) error {
	if err := l.db.Step(ctx, "latest_verdict_wins"); err != nil {
		return err
	}
	rows := l.db.Batch("verdict_keys", []string{"hash", "ledger_id", "verdict_id"},
		"ON CONFLICT DO UPDATE SET verdict_id = excluded.verdict_id")
	for i := range l.keys {
		if err := rows.Add(ctx, l.keys[i].hash[:], l.keys[i].ledgerID, l.keys[i].verdictID); err != nil {
			return err
		}
	}
	if err := rows.Flush(ctx); err != nil {
		return err
	}
	return l.db.Step(ctx, "latest_ledger_wins", sql.Named("first_event_id", l.firstID))
}
