package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/rules/rulebook"
)

// convention is a kind of file that is known by its name alone.
type convention struct {
	// name matches a file's name or, for a directory, its name and a slash.
	name *regexp.Regexp
	// class expands to the glob for such names. Empty leaves that to abstraction.
	class    string
	lifetime rulebook.Lifetime
	tier     rulebook.Tier
	// what completes "These are …".
	what string
	// whyGo completes "They can go because …". It is empty if the name does not settle that.
	whyGo string
}

const (
	handOffWords = `hand-?off|hand-?over|session[-_](?:notes?|summary|log)|next[-_]steps|scratch(?:pad)?`
	planWords    = `(?:IMPLEMENTATION[-_])?PLAN|PROGRESS|WIP`
)

var (
	toolCache = convention{name: regexp.MustCompile(`^(\.(pytest|mypy|ruff)_cache|__pycache__|\.nyc_output|\.(sass|parcel)-cache)/$`),
		lifetime: rulebook.Temporary, tier: rulebook.Auto, what: "a tool's cache", whyGo: "the tool owns the whole directory and makes it again"}
	runFolder = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm,
		what: "folders that a program writes, one for each run", whyGo: "later runs take their place"}
	handOff = convention{lifetime: rulebook.OnceServed, what: "hand-off notes", whyGo: "they are stale once the work has been picked up"}
	plan    = convention{lifetime: rulebook.OnceServed, what: "working plans", whyGo: "they are stale once the work is done"}
	backup  = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm,
		what: "copies that an editor or a merge left behind", whyGo: "git holds the earlier versions"}
	programLog = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm, what: "logs", whyGo: "they tell only of runs that are over"}
	desktop    = convention{lifetime: rulebook.Temporary, tier: rulebook.Auto, what: "a desktop's view settings", whyGo: "the desktop makes them again"}
	brief      = convention{lifetime: rulebook.OnceServed, what: "documents that are often written for one piece of work"}

	fileConventions = []convention{
		backup.named(`.(\.(?i:bak|backup|orig|rej|old|tmp|sw[op])|~)$`, "*$1"),
		programLog.named(`\d.*\.(?i:log)$|\.(?i:log)\.\d+(\.gz)?$`, ""),
		programLog.named(`.(\.(?i:log))$`, "*$1"),
		programLog.named(`^nohup\.out$`, ""),
		desktop.named(`^(\.DS_Store|Thumbs\.db|desktop\.ini)$`, ""),
		handOff.named(`(?i)^((?:`+handOffWords+`)[-_ ]).+(\.md|\.txt)$`, "$1*$2"),
		handOff.named(`(?i)^(`+handOffWords+`)\.(md|txt)$`, ""),
		handOff.named(`(?i)^.+([-_]hand-?(?:off|over)\.md)$`, "*$1"),
		plan.named(`^((?:`+planWords+`)[-_]).+\.md$`, "$1*.md"),
		plan.named(`^(`+planWords+`)\.md$`, ""),
		plan.named(`^.+([-_](?:PLAN|SUMMARY|COMPLETE))\.md$`, "*$1.md"),
		brief.named(`^(PRD|TODO|TASKS|NOTES|STATUS|SUMMARY)\.md$`, ""),
	}
)

func (c convention) named(pattern, class string) convention {
	c.name, c.class = regexp.MustCompile(pattern), class
	return c
}

// conventionOf returns the convention that a file's name follows, if any, and the glob for names like it.
func conventionOf(name string) (*convention, rulebook.Glob) {
	for i := range fileConventions {
		if c := &fileConventions[i]; c.name.MatchString(name) {
			return c, rulebook.Glob(c.name.ExpandString(nil, c.class, name, c.name.FindStringSubmatchIndex(name)))
		}
	}
	return nil, ""
}

// isClass reports whether a glob can match more than the files of today.
func isClass(glob rulebook.Glob) bool {
	c, _ := conventionOf(path.Base(string(glob)))
	return glob.IsOpenEnded() || c != nil
}

// vocabulary is words that give away what a path is for.
type vocabulary []string

var (
	runWords = vocabulary(strings.Fields("run runs bench benchmark benchmarks trial trials exp experiment experiments tune sweep sweeps " +
		"eval evals job jobs attempt attempts tmp temp logs output outputs artifacts wandb"))
	outputWords = vocabulary(strings.Fields("export exports dump dumps out output outputs tmp temp scratch reports results artifacts " +
		"backup backups plan plans drafts downloads"))
	// lastingWords name places whose files are meant to stay, whatever they are called.
	lastingWords = vocabulary(strings.Fields("test tests testdata fixture fixtures golden example examples sample samples vendor third node " +
		"migrations posts blog changelog changelogs changes releases templates corpus snapshots commands skills prompts"))
	preciousWords = vocabulary(strings.Fields("audit legal compliance baseline golden final keep release prod production important " +
		"reference published notes readme analysis findings best paper incident repro data dataset datasets"))
	// standingWords name a document about a practice, rather than one made by it.
	standingWords = vocabulary(strings.Fields("template protocol guide process policy example"))
)

// firstIn returns the first word of a path that is in the vocabulary, or nothing.
func (v vocabulary) firstIn(file string) string {
	for word := range strings.FieldsFuncSeq(strings.ToLower(file), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(v, word) {
			return word
		}
	}
	return ""
}
