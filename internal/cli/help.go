package cli

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// narrowFlags are accepted by every command, so that one alias or script can pass them everywhere,
// but are shown only for the commands that they affect.
var narrowFlags = []struct {
	group           kong.Group
	flags, commands []string
}{
	{
		group:    kong.Group{Key: "takes", Title: "Takes:"},
		flags:    []string{"dedup", "require-falsifiability"},
		commands: []string{"takes", "score", "curve", "explain", "report", "export", "sql"},
	},
	{
		group:    kong.Group{Key: "models", Title: "Models:"},
		flags:    []string{"model", "judge-model", "jobs", "model-timeout", "model-context"},
		commands: []string{"takes propose", "takes classify", "takes grade", "rules calibrate", "rules clean", "culprits"},
	},
}

// narrow hides the flags that do not affect a command, and gives the others their own heading.
func narrow(root, command *kong.Node) {
	for _, set := range narrowFlags {
		applies := slices.ContainsFunc(set.commands, func(name string) bool { return strings.HasPrefix(command.Path()+" ", name+" ") })
		for _, flag := range root.Flags {
			if slices.Contains(set.flags, flag.Name) {
				flag.Hidden, flag.Group = !applies, &set.group
			}
		}
	}
}

// helpPages holds what --help says of each command, under a heading such as "# calib takes add".
//
//go:embed help.md
var helpPages string

func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	command := cmp.Or(parsed.Selected(), parsed.Model.Node)
	narrow(parsed.Model.Node, command)
	_, page, _ := strings.Cut(helpPages, "# calib "+command.Path()+"\n\n")
	command.Detail, _, _ = strings.Cut(page, "\n# ")
	return kong.DefaultHelpPrinter(options, parsed)
}
