package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// agentNote is what a tool beside git recorded of a commit or a checkpoint.
type agentNote struct {
	RepoID                   int64
	About, Blob, Tool, Model string
}

// noteKeeper is a tool that records agents' work under refs of its own.
type noteKeeper struct {
	refs *regexp.Regexp
	// files is tried on a ref, a colon and a path. Its group, without slashes, is what the file is about.
	files *regexp.Regexp
	parse func(text string) []agentNote
}

var noteKeepers = []noteKeeper{
	{regexp.MustCompile(`^refs/notes/ai(?:-remote/.+)?$`), regexp.MustCompile(`:([0-9a-f/]{40,})$`), parseGitAINote},
	{regexp.MustCompile(`^refs/(?:heads|remotes/[^/]+)/entire/checkpoints/v1$`), regexp.MustCompile(`:(\w\w/\w+)/(?:\d+/)?metadata\.json$`), parseCheckpoint},
	{regexp.MustCompile(`^refs/entire/checkpoints/`), regexp.MustCompile(`/(\w+):(?:\d+/)?metadata\.json$`), parseCheckpoint},
}

// readAgentNotes mirrors git-ai's notes and Entire's checkpoints. It reads only the files that are new.
func readAgentNotes(ctx context.Context, db *store.DB, repoID int64, repo *gitlog.Repo) error {
	refs, err := repo.Refs("refs/notes/ai", "refs/entire/checkpoints/", "refs/heads/entire/checkpoints/", "refs/remotes/"+repo.DefaultRemote()+"/entire/checkpoints/")
	if err != nil {
		return err
	}
	isNew, err := store.One[bool](ctx, db, "UPDATE repos SET notes_read = ?1 WHERE id = ?2 AND notes_read <> ?1 RETURNING 1", ingest.Fingerprint(fmt.Sprint(refs)), repoID)
	if err != nil || !isNew {
		return err
	}
	r := noteReader{repo: repo, repoID: repoID, known: map[noteFile][]agentNote{}, found: map[noteFile][]agentNote{}}
	err = store.Each(ctx, db, func(note agentNote) error {
		file := noteFile{note.About, note.Blob}
		r.known[file] = append(r.known[file], note)
		return nil
	}, "SELECT * FROM agent_notes WHERE repo_id = ?", repoID)
	for ref, tip := range refs {
		for _, keeper := range noteKeepers {
			if err == nil && keeper.refs.MatchString(ref) {
				err = cmp.Or(ctx.Err(), r.read(keeper, ref, tip))
			}
		}
	}
	if err != nil {
		return err
	}
	return r.save(ctx, db)
}

type noteFile struct{ about, blob string }

type noteReader struct {
	repo         *gitlog.Repo
	repoID       int64
	known, found map[noteFile][]agentNote
	// isPartial is set if a file could not be read, as in a blobless clone, where it may yet arrive.
	isPartial bool
}

func (r *noteReader) read(keeper noteKeeper, ref string, tip gitlog.Hash) error {
	commit, err := r.repo.Commit(tip)
	if err != nil {
		return err
	}
	files, err := r.repo.Diff(gitlog.Hash{}, commit.Tree)
	for _, change := range files {
		match := keeper.files.FindStringSubmatch(ref + ":" + change.Path)
		if match == nil {
			continue
		}
		file := noteFile{strings.ToLower(strings.ReplaceAll(match[1], "/", "")), change.New.String()}
		if notes := r.known[file]; notes != nil {
			r.found[file] = notes
		} else if text, unreadable := r.repo.Blob(change.New); unreadable != nil {
			r.isPartial = true
		} else {
			r.found[file] = r.rowsOf(file, keeper.parse(string(text)))
		}
	}
	return err
}

func (r *noteReader) rowsOf(file noteFile, notes []agentNote) []agentNote {
	const longestName = 100
	if len(notes) == 0 {
		notes = []agentNote{{}}
	}
	for i, note := range notes {
		notes[i] = agentNote{r.repoID, file.about, file.blob, fmt.Sprintf("%.*s", longestName, note.Tool), fmt.Sprintf("%.*s", longestName, note.Model)}
	}
	return notes
}

// save marks only the changes whose notes came or went, since nearly every new commit brings one.
func (r *noteReader) save(ctx context.Context, db *store.DB) error {
	var changed []string
	for _, files := range []map[noteFile][]agentNote{r.known, r.found} {
		for file := range files {
			if r.known[file] == nil || r.found[file] == nil {
				changed = append(changed, file.about)
			}
		}
	}
	if _, err := store.Replace(ctx, db, "agent_notes", r.repoID, slices.Concat(slices.Collect(maps.Values(r.found))...)); err != nil {
		return err
	}
	return cmp.Or(
		db.Exec(ctx, "UPDATE repos SET notes_read = '' WHERE id = ? AND ?", r.repoID, r.isPartial),
		markStale(ctx, db, `+repo_id = ?1 AND (hash IN (SELECT value FROM json_each(?2))
			OR id IN (SELECT commit_id FROM commit_trailers WHERE kind = 'entire-checkpoint' AND value IN (SELECT value FROM json_each(?2))))`,
			r.repoID, jsonl.Marshal(changed)))
}

// attested is a line of a git-ai note that gives some lines of a file to a prompt or a session.
var attested = regexp.MustCompile(`(?m)^ +(\w+)(?:::\w+)? +\d`)

// parseGitAINote lists the agents that have lines in the commit. A note also keeps prompts of which nothing was kept.
func parseGitAINote(text string) (notes []agentNote) {
	lines, metadata, _ := strings.Cut("\n"+strings.ReplaceAll(text, "\r", ""), "\n---\n")
	prompts, sessions := gjson.Get(metadata, "prompts").Map(), gjson.Get(metadata, "sessions").Map()
	isSeen := map[string]bool{}
	for _, match := range attested.FindAllStringSubmatch(lines, -1) {
		if key := match[1]; !isSeen[key] {
			isSeen[key] = true
			agent := gjson.Parse(cmp.Or(prompts[key].Raw, sessions[key].Raw)).Get("agent_id")
			if tool := agent.Get("tool").Str; tool != "" && tool != "human" {
				notes = append(notes, agentNote{Tool: tool, Model: agent.Get("model").Str})
			}
		}
	}
	return notes
}

func parseCheckpoint(text string) []agentNote {
	return []agentNote{{Tool: gjson.Get(text, "agent").Str, Model: gjson.Get(text, "model").Str}}
}
