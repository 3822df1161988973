package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/pathglob"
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
	// isAnywhere is true if the name means the same in any directory, so that one rule may span several.
	isAnywhere bool
}

const (
	handOffWords = `hand-?off|hand-?over|session[-_](?:notes?|summary|log)|next[-_]steps|scratch(?:pad)?`
	planWords    = `(?:IMPLEMENTATION[-_])?PLAN|PROGRESS|WIP`
	// Agents name their documents in capitals, and end the name with what kind of document it is.
	reportWords = `SUMMARY|COMPLETED?|COMPLETION|DONE|READY|SUCCESS|APPLIED|IMPLEMENTED|REPORT|RESULTS|VERIFICATION`
	fixWords    = `(?:BUG|HOT)?FIX(?:ES|ED)?`
	statusWords = `STATUS|PROGRESS|UPDATES?`
	studyWords  = `ANALYSIS|AUDIT|REVIEW|FINDINGS|INVESTIGATION|ASSESSMENT|IMPLEMENTATION|IMPROVEMENTS|ENHANCEMENTS|RECOMMENDATIONS|ISSUES?`
	// In small letters, "summary" or "report" alone is too common a word.
	workWords     = `implementation|completion|fix(?:es)?|refactor(?:ing)?|cleanup|session|verification|progress`
	dateOrVersion = `[vV]?\d[\d._-]*`
)

var (
	toolCache = convention{name: regexp.MustCompile(`^(\.(pytest|mypy|ruff)_cache|__pycache__|\.nyc_output|\.(sass|parcel)-cache)/$`),
		lifetime: rulebook.Temporary, tier: rulebook.Auto, what: "a tool's cache", whyGo: "the tool owns the whole directory and makes it again", isAnywhere: true}
	runFolder = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm,
		what: "folders that a program writes, one for each run", whyGo: "later runs take their place"}
	handOff = workNote("hand-off notes", "they are stale once the work has been picked up")
	plan    = workNote("working plans", "they are stale once the work is done")
	report  = workNote("reports on finished work", "they are stale once the work has been reviewed")
	fixNote = workNote("notes on single fixes", "the commit holds the fix")
	status  = workNote("status reports", "they are stale once the work has moved on")
	brief   = workNote("documents that are often written for one piece of work", "")
	backup  = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm,
		what: "copies that an editor or a merge left behind", whyGo: "git holds the earlier versions", isAnywhere: true}
	programLog = convention{lifetime: rulebook.Temporary, tier: rulebook.Confirm, what: "logs", whyGo: "they tell only of runs that are over"}
	desktop    = convention{lifetime: rulebook.Temporary, tier: rulebook.Auto, what: "a desktop's view settings", whyGo: "the desktop makes them again", isAnywhere: true}

	fileConventions = []convention{
		backup.named(`.(\.(?i:bak|backup|orig|rej|old|tmp|sw[op])|~)$`, "*$1"),
		programLog.named(`\d.*\.(?i:log)$|\.(?i:log)\.\d+(\.gz)?$`, ""),
		programLog.named(`.(\.(?i:log))$`, "*$1"),
		programLog.named(`^nohup\.out$`, ""),
		desktop.named(`^(\.DS_Store|Thumbs\.db|desktop\.ini)$`, ""),
	}
	documentConventions = []convention{
		handOff.named(`(?i)^((?:`+handOffWords+`)[-_ ]).+(\.md|\.txt)$`, "$1*$2"),
		handOff.named(`(?i)^(`+handOffWords+`)\.(md|txt)$`, ""),
		handOff.named(`(?i)^.+([-_]hand-?(?:off|over)\.md)$`, "*$1"),
		plan.named(`^((?:`+planWords+`)[-_]).+\.md$`, "$1*.md"),
		plan.named(`^(`+planWords+`)\.md$`, ""),
		plan.ending(`PLAN|NEXT[-_]STEPS`),
		report.ending(reportWords),
		fixNote.ending(fixWords),
		status.ending(statusWords),
		fixNote.named(`^(`+fixWords+`[-_]).+\.md$`, "$1*.md"),
		fixNote.named(`^.+([-_]`+fixWords+`[-_]).+\.md$`, "*$1*.md"),
		brief.ending(studyWords),
		report.named(`^.+([-_](?:`+reportWords+`|`+statusWords+`)[-_])`+dateOrVersion+`\.md$`, "*$1*.md"),
		brief.named(`^.+([-_](?:`+studyWords+`)[-_])`+dateOrVersion+`\.md$`, "*$1*.md"),
		report.named(`^(?:.+[-_])?((?:`+workWords+`)[-_](?:summary|report|complete|status)\.md)$`, "*$1"),
		brief.named(`^((?:PHASE|SPRINT|WEEK)[-_]?)\d.*\.md$`, "$1[0-9]*.md"),
		brief.named(`^(PRD|TODO|TASKS|NOTES|STATUS|SUMMARY)\.md$`, "").inOnePlace(),
	}
)

// workNote is a kind of document that is written for one piece of work.
func workNote(what, whyGo string) convention {
	return convention{lifetime: rulebook.OnceServed, what: what, whyGo: whyGo, isAnywhere: true}
}

// ending gives each of the words a class of its own, such as *_SUMMARY.md.
func (c convention) ending(words string) convention {
	return c.named(`^.+([-_](?:`+words+`))\.md$`, "*$1.md")
}

func (c convention) inOnePlace() convention {
	c.isAnywhere = false
	return c
}

func (c convention) named(pattern, class string) convention {
	c.name, c.class = regexp.MustCompile(pattern), class
	return c
}

// conventionOf returns the convention that a file's name follows, if any, and the glob for names like it.
func conventionOf(name string) (*convention, pathglob.Glob) {
	conventions := fileConventions
	if extension := strings.ToLower(path.Ext(name)); extension == ".md" || extension == ".txt" {
		conventions = documentConventions
	}
	for i := range conventions {
		if c := &conventions[i]; c.name.MatchString(name) {
			return c, pathglob.Glob(c.name.ExpandString(nil, c.class, name, c.name.FindStringSubmatchIndex(name)))
		}
	}
	return nil, ""
}

// isClass reports whether a glob can match more than the files of today.
func isClass(glob pathglob.Glob) bool {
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
		"migrations posts blog changelog changelogs changes releases templates corpus snapshots commands skills prompts agents fonts icons"))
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
