package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/jsonl"
)

// settingNames are the only flags that a variable or the configuration file can set,
// so that neither can approve or delete anything.
var settingNames = []string{
	"db", "now", "format", "quiet", "offline", "lookback-days", "dedup", "require-falsifiability", "model", "judge-model", "jobs",
	"model-context", "attribution",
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

// killSwitch returns the variable that turns the selected command off, if one does.
func killSwitch(parsed *kong.Context) string {
	switched := []string{"ingest", "score", "reconcile", "record", "attribute", "advisory"}
	if parsed.Selected() == nil || !slices.Contains(switched, parsed.Selected().Path()) {
		return ""
	}
	return disablingVariable()
}

func disablingVariable() string {
	for _, variable := range []string{"CRUCIBLE_CALIBRATION_DISABLED", "CALIB_DISABLED"} {
		if os.Getenv(variable) == "1" {
			return variable
		}
	}
	return ""
}
