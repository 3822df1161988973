package cli

import "github.com/alecthomas/kong"

type commands struct {
	globals

	Reviews    reviewsCmd    `cmd:"" group:"main" help:"Say which reviewers and review bots can be trusted."`
	Changes    changesCmd    `cmd:"" group:"main" help:"Say how often changes fail, by month, agent or author, or list those that did."`
	Check      checkCmd      `cmd:"" group:"main" help:"Say whether a branch may be merged unseen, by the record of changes like it."`
	Culprits   culpritsCmd   `cmd:"" group:"main" help:"List the commit that each repair mended, or measure how well that is told."`
	Explain    explainCmd    `cmd:"" group:"main" help:"Show the evidence on one commit, pull request, verdict or take."`
	Attribute  attributeCmd  `cmd:"" group:"main" help:"Correct the blame for a repair, or say that a verdict was wrong or right."`
	Report     reportCmd     `cmd:"" group:"main" help:"Write one HTML page with every finding and chart, or a digest in Markdown."`
	Ingest     ingestCmd     `cmd:"" group:"scoring" help:"Read what is new in ledgers, repositories and other sources."`
	Score      scoreCmd      `cmd:"" group:"scoring" help:"Reconcile verdicts against later fixes, and print the scorecard."`
	Demo       demoCmd       `cmd:"" group:"scoring" help:"Make up a sample of every source, and score it."`
	Curve      curveCmd      `cmd:"" group:"subjects" help:"Draw the reliability curve."`
	Passes     passesCmd     `cmd:"" group:"subjects" help:"Report how often the coding agent Stella passed work that was wrong."`
	Takes      takesCmd      `cmd:"" group:"subjects" help:"Find, grade and score the claims in notes."`
	Rules      rulesCmd      `cmd:"" group:"subjects" help:"Calibrate the rules for how long a repository's files live, and clean by them."`
	Record     recordCmd     `cmd:"" group:"ledger" help:"Append a verdict to the ledger."`
	Advisory   advisoryCmd   `cmd:"" group:"ledger" help:"Warn about poorly calibrated skills."`
	Reconcile  reconcileCmd  `cmd:"" group:"ledger" help:"Stand in for Crucible's reconciler."`
	SQL        sqlCmd        `cmd:"" group:"data" name:"sql" help:"Run read-only SQL."`
	Queries    queriesCmd    `cmd:"" group:"data" help:"List the shipped views and queries, or print one."`
	Export     exportCmd     `cmd:"" group:"data" help:"Write every scorecard, and the rows behind them, to a directory."`
	Status     statusCmd     `cmd:"" group:"data" help:"Show sources, counts, lines set aside and last runs."`
	Forget     forgetCmd     `cmd:"" group:"data" help:"Drop a source and all that was read from it."`
	Rebuild    rebuildCmd    `cmd:"" group:"data" help:"Derive the typed tables again from the stored events."`
	Completion completionCmd `cmd:"" group:"shell" help:"Print a script that completes calib's commands in bash, zsh or fish."`
}

var groups = kong.Groups{
	"main":     "What went wrong, and who saw it coming:",
	"scoring":  "Keeping score over time:",
	"shell":    "The shell:",
	"ledger":   "Verdict ledgers:",
	"subjects": "More analyses:",
	"data":     "The database:",
	"global":   "Flags of every command:",
	"filter":   "Filters:",
}

const description = `How often were we wrong, and how sure did we sound?

Run "calib reviews" or "calib changes" in a git repository, or start with "calib demo".`
