package cli

import (
	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/render"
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
