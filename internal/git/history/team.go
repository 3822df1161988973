package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/store"
)

// IsTeamsOwn reports whether a committed file tells calib how to judge the repository.
func IsTeamsOwn(path string) bool { return path == teamFile || path == CommittedCorrections }

// teamFile holds what a team has agreed on. It is data: no key names a command, or a file to read.
const teamFile = ".calib.json"

// The limits keep a committed file from making every ingest slow.
const (
	longestTeamFile = 64 << 10
	longestPattern  = 1000
	mostSettings    = 200
)

var fileKinds = []string{"code", "generated", "test", "prose", "ci", "manifest", "sample", "translation"}

// teamSetting is one value of the file. A problem with the file as a whole has no key.
type teamSetting struct {
	RepoID                           int64
	Key, Name, Field, Value, Problem string
}

type teamSettings []teamSetting

// readTeamFile takes it from the mainline, so that the branch under review cannot change how it is judged.
func readTeamFile(ctx context.Context, db *store.DB, repoID int64, clone checkout) (settings teamSettings, isChanged bool, err error) {
	text, err := committedText(clone, teamFile, longestTeamFile)
	if err == nil {
		settings, err = parseTeamFile(text)
	}
	if err != nil {
		settings = teamSettings{{Problem: err.Error() + ". Until then none of it applies"}}
	}
	for i := range settings {
		settings[i].RepoID = repoID
	}
	isChanged, err = store.Replace(ctx, db, "team_settings", repoID, settings)
	return slices.DeleteFunc(settings, func(s teamSetting) bool { return s.Problem != "" }), isChanged, err
}

func parseTeamFile(text string) (settings teamSettings, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	document, err := jsonl.ParseDocument(teamFile, text)
	if err != nil {
		return nil, err
	} else if !document.IsObject() {
		return nil, errors.New(teamFile + ": it must be one JSON object; put its keys between { and }")
	}
	isRead := map[string]bool{}
	for key, value := range jsonl.Fields(document) {
		if key = strings.ReplaceAll(key, "_", "-"); isRead[key] {
			settings.refuse(teamSetting{Key: key}, "it is given twice, and only the first applies; join the two")
		} else {
			settings.read(key, value)
		}
		isRead[key] = true
	}
	if len(settings) > mostSettings {
		return nil, fmt.Errorf("%s: it has more than %d values; join some of its patterns", teamFile, mostSettings)
	}
	return settings, nil
}

func (s *teamSettings) read(key string, value jsonl.Value) {
	setting := teamSetting{Key: key}
	switch key {
	case "$schema":
	case "fix-pattern", "not-fix-pattern":
		s.add(setting, value, checkPattern)
	case "merges-only":
		if setting.Value = value.Raw; !value.IsBool() {
			setting.Problem = "it must be true or false"
		}
		*s = append(*s, setting)
	case "review-patterns":
		for setting.Name, value = range s.members(setting, value) {
			s.add(setting, value, checkPattern)
		}
	case "agents":
		for setting.Name, value = range s.members(setting, value) {
			s.readAgent(setting, value)
		}
	case "paths":
		for name, globs := range s.members(setting, value) {
			if setting.Name = strings.ToLower(name); slices.Contains(fileKinds, setting.Name) {
				s.addEach(setting, globs, func(glob string) error { return pathglob.Glob(glob).Check() })
			} else {
				s.refuse(setting, "there is no such kind of file; use "+strings.Join(fileKinds, ", "))
			}
		}
	default:
		s.refuse(setting, "this key is ignored; the file may have fix-pattern, not-fix-pattern, merges-only, agents, review-patterns and paths")
	}
}

func (s *teamSettings) readAgent(setting teamSetting, signs jsonl.Value) {
	if signs.IsObject() && len(signs.Map()) == 0 || strings.TrimSpace(setting.Name) == "" {
		s.refuse(setting, "an agent needs a name, and an address or a message")
		return
	}
	for field, value := range s.members(setting, signs) {
		switch setting.Field = strings.ToLower(field); setting.Field {
		case "address":
			s.addEach(setting, value, checkAddress)
		case "message":
			s.addEach(setting, value, checkPattern)
		default:
			s.refuse(setting, "this key is ignored; an agent may have address and message")
		}
	}
}

func (s *teamSettings) members(setting teamSetting, object jsonl.Value) map[string]jsonl.Value {
	if !object.IsObject() {
		s.refuse(setting, "it must be an object, between { and }")
	}
	return object.Map()
}

// addEach takes a list, or one value alone.
func (s *teamSettings) addEach(setting teamSetting, values jsonl.Value, check func(string) error) {
	for _, value := range values.Array() {
		s.add(setting, value, check)
	}
}

func (s *teamSettings) add(setting teamSetting, value jsonl.Value, check func(string) error) {
	if setting.Value = value.Str; !jsonl.IsText(value) {
		setting.Problem = "it must be text in quotes"
	} else if err := check(value.Str); err != nil {
		setting.Problem = err.Error()
	}
	*s = append(*s, setting)
}

func (s *teamSettings) refuse(setting teamSetting, problem string) {
	setting.Problem = problem
	*s = append(*s, setting)
}

func checkPattern(pattern string) error {
	if len(pattern) > longestPattern {
		return fmt.Errorf("the pattern is longer than %d bytes; shorten it", longestPattern)
	}
	compiled, err := regexp.Compile(pattern)
	switch {
	case err != nil:
		return fmt.Errorf("%w; write it in the syntax of Go's regular expressions", err)
	case strings.Contains(pattern, "\b"):
		return errors.New(`JSON reads \b as a backspace; write \\b`)
	case compiled.MatchString("") && compiled.MatchString("x"):
		return fmt.Errorf("%q matches any text; make it stricter", pattern)
	}
	return nil
}

func checkAddress(address string) error {
	if len(address) > longestPattern || strings.Trim(address, "*?@. ") == "" {
		return fmt.Errorf("%.60q tells no agent from other authors; write an address such as helper@*.example.com", address)
	}
	return nil
}

// under gives the options that hold: the file's, where no flag was given. An empty pattern takes its flag back.
func (s teamSettings) under(flags Options) Options {
	for _, setting := range s {
		switch {
		case setting.Key == "fix-pattern" && ingest.Value(flags.FixPattern) == "":
			flags.FixPattern = &setting.Value
		case setting.Key == "not-fix-pattern" && ingest.Value(flags.NotFixPattern) == "":
			flags.NotFixPattern = &setting.Value
		case setting.Key == "merges-only" && flags.MergesOnly == nil:
			flags.MergesOnly = new(setting.Value == "true")
		}
	}
	return flags
}

// committedText returns a file of the mainline, or nothing if there is none. A link is never followed.
func committedText(clone checkout, path string, longest int) (string, error) {
	data, err := clone.BlobAt(clone.tip.Hash, path)
	if errors.Is(err, gitlog.ErrMissing) {
		return "", fmt.Errorf("%s: this clone lacks its content; run `git show %s:%[1]s` there, which fetches it", path, clone.tip.Ref)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	} else if len(data) > longest {
		return "", fmt.Errorf("%s: it is longer than %d KiB; shorten it", path, longest>>10)
	}
	return jsonl.ReadAll(bytes.NewReader(data))
}
