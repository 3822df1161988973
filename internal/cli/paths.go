package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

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
