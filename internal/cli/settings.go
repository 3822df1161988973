package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

type globals struct {
	DB     string        `group:"global" name:"db" placeholder:"FILE" help:"The database (default: ~/.local/share/calib/calib.db)."`
	Now    instant       `group:"global" placeholder:"TIME" help:"Replace the clock. Makes score and reconcile dry runs, unless --write."`
	Format render.Format `group:"global" placeholder:"FORMAT" help:"table (default), csv, json, jsonl or markdown."`
	Output string        `group:"global" short:"o" placeholder:"FILE" help:"Write the result there, atomically; the extension picks the format."`
	Raw    bool          `group:"global" help:"Leave CSV cells that look like formulas as they are."`
	Quiet  bool          `group:"global" short:"q" help:"Say only errors and new warnings."`

	Offline               bool `group:"global" help:"Never ask gh for pull requests or regression issues."`
	Dedup                 bool `group:"global" help:"Drop near-duplicate takes."`
	RequireFalsifiability bool `group:"global" help:"Gate out takes that have no falsifiability."`

	Model        string    `group:"global" placeholder:"CMD" help:"A cheap model: a command that reads a prompt and prints an answer."`
	JudgeModel   string    `group:"global" placeholder:"CMD" help:"A strong model, likewise."`
	Jobs         count     `group:"global" default:"4" placeholder:"N" help:"How many model calls to run at a time (default: 4)."`
	ModelTimeout timeLimit `group:"global" default:"5m" placeholder:"TIME" help:"How long a model call may take (default: 5m)."`
	ModelContext count     `group:"global" default:"4096" placeholder:"TOKENS" help:"How many tokens the models hold; prompts are split to fit (default: 4096)."`

	Version kong.VersionFlag `group:"global" help:"Print the version."`
}

// settingNames are the only flags that a variable or the configuration file can set,
// so that neither can approve or delete anything.
var settingNames = []string{
	"db", "now", "format", "quiet", "offline", "lookback-days", "dedup", "require-falsifiability", "model", "judge-model", "jobs",
	"model-context", "attribution",
}

// instant is a time given as a flag.
type instant struct{ time.Time }

func (i *instant) Decode(ctx *kong.DecodeContext) (err error) {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	i.Time, err = timestamp.Parse(text)
	return err
}

// settingsResolver supplies settings from CALIB_* variables, then from the configuration file.
// kong's own order is the reverse.
type settingsResolver struct {
	file map[string]string
	// origins says where each setting that was supplied came from.
	origins map[string]string
	err     error
}

func (*settingsResolver) Validate(*kong.Application) error { return nil }

func (r *settingsResolver) Resolve(parsed *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if !slices.Contains(settingNames, flag.Name) {
		return nil, nil
	}
	if r.origins == nil {
		r.origins = map[string]string{}
		if killSwitch(parsed) == "" {
			r.file, r.err = readConfig(configPath("config.json"))
		}
	}
	variable := "CALIB_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	if value := os.Getenv(variable); value != "" {
		r.origins[flag.Name] = variable
		return value, nil
	}
	if value, ok := r.file[flag.Name]; ok {
		r.origins[flag.Name] = configPath("config.json")
		return value, nil
	}
	return nil, nil
}

// isTyped reports whether a flag was given on the command line, rather than by a variable or the configuration.
func isTyped(parsed *kong.Context, name string) bool {
	return slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == name && !step.Resolved })
}

// hint says where a bad value came from, or else where to find help.
func (r *settingsResolver) hint(err error) string {
	for name, origin := range r.origins {
		if strings.HasPrefix(err.Error(), "--"+name+":") {
			return " (set by " + origin + ")"
		}
	}
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context.Selected() != nil {
		return fmt.Sprintf("; see `calib %s --help`", failure.Context.Selected().Path())
	}
	return "; see `calib --help`"
}

func readConfig(path string) (map[string]string, error) {
	text, err := jsonl.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(text) == "" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	object, err := jsonl.ParseDocument(path, text)
	if err != nil {
		return nil, err
	}
	if !object.IsObject() {
		return nil, fmt.Errorf(`%s: not a JSON object; write it like {"format": "csv"}`, path)
	}
	values := map[string]string{}
	for key, value := range jsonl.Fields(object) {
		name := strings.ReplaceAll(key, "_", "-")
		if !slices.Contains(settingNames, name) {
			return nil, fmt.Errorf("%s: %q is not a setting; use %s", path, key, strings.Join(settingNames, ", "))
		}
		if !jsonl.IsNull(value) {
			values[name] = value.String()
		}
	}
	return values, nil
}

// xdgPath returns a file in calib's folder under an XDG base directory, or "" if there is no home.
func xdgPath(variable, fallback, name string) string {
	base := os.Getenv(variable)
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		base = filepath.Join(home, fallback)
	}
	return filepath.Join(base, "calib", name)
}

func configPath(name string) string { return xdgPath("XDG_CONFIG_HOME", ".config", name) }

// killSwitch returns the variable that turns the selected command off, if one does.
func killSwitch(parsed *kong.Context) string {
	switched := []string{"ingest", "score", "reconcile", "record", "attribute", "advisory"}
	if parsed.Selected() == nil || !slices.Contains(switched, parsed.Selected().Path()) {
		return ""
	}
	for _, variable := range []string{"CRUCIBLE_CALIBRATION_DISABLED", "CALIB_DISABLED"} {
		if os.Getenv(variable) == "1" {
			return variable
		}
	}
	return ""
}

// expandHome does what no shell has done for the configuration file, or for --flag=~/path.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[len("~/"):])
	}
	return path
}

// pathFlag is an absolute path. kong's own path type takes ~ from the user database rather than $HOME.
type pathFlag string

func (p *pathFlag) UnmarshalText(text []byte) error {
	path, err := filepath.Abs(expandHome(string(text)))
	*p = pathFlag(path)
	return err
}

// decodePath is pathFlag for the plain strings of a subject's options.
func decodePath(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	var path pathFlag
	err := cmp.Or(ctx.Scan.PopValueInto("file", &text), path.UnmarshalText([]byte(text)))
	target.SetString(string(path))
	return err
}

// timeLimit is a duration given as a flag. A bare number is seconds.
type timeLimit time.Duration

func (t *timeLimit) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(string(text))
	if err != nil {
		limit, err = time.ParseDuration(string(text) + "s")
	}
	if *t = timeLimit(limit); err != nil || limit < 0 {
		return fmt.Errorf("%q is not a length of time such as 90s or 5m", text)
	}
	return nil
}

// count is a flag that must be 1 or more.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if *c = count(n); err != nil || n < 1 {
		return fmt.Errorf("%q is not a whole number from 1", text)
	}
	return nil
}
