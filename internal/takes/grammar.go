package takes

import (
	"regexp"
	"strings"
	"sync"
)

// The grammar of a prediction, in English. Patterns see a claim in lower case, and ~NAME stands for a part below.
var grammarParts = strings.NewReplacer(
	"~month", `(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`,
	"~season", `(?:spring|summer|autumn|fall|winter|christmas|easter|thanksgiving|new year|holidays)`,
	"~year", `(?:20\d\d|q[1-4]|h[12]|fy ?\d+|eoy|eoq|year[- ]end)`,
	"~period", `(?:days?|weeks?|wks?|months?|mos?|quarters?|years?|yrs?|decade|seasons?|half|cycle|session|term|election|round|release|meeting)`,
	"~weekday", `(?:mon|tues|wednes|thurs|fri|satur|sun)day`,
	"~count", `(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|eighteen|a few|a couple of)`,
	"~start", `(?:^|[:;] )`,
)

// grammar is compiled on first use, since most commands never classify.
type grammar func() *regexp.Regexp

func pattern(alternatives ...string) grammar {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(grammarParts.Replace(strings.Join(alternatives, "|")))
	})
}

// What points to the future: a modal, a verb of forecasting, stated odds, or a time still to come.
var (
	futureModal = pattern(`\w+(?:,| [^ ]+,)? (?:will|won't|shall|gonna)\b`, `\w'll\b`,
		`\b(?:is|are|am|isn't|aren't|'s|'re|'m)(?: \w+ly| not| never| still)? going to\b`)
	nounWill = pattern(`\b(?:a|the|at|free|good|ill|political|his|her|their|\w+'s|you) will\b`)

	forecasting = pattern(
		`(?:^|\b(?:i|we|i'm|we're|i'd)(?: \w+ly| don't| do not| still)? )(?:expect|predict|forecast|anticipate|foresee|doubt|suspect|reckon|wager|bet(?:t)?|guess)(?:ing)? (?:[^o]|o[^n])`,
		`~start(?:my|our) (?:\w+ )?(?:guess|bet|call|prediction|forecast|hunch|money|base case|gut|read)\b`,
		`^(?:prediction|forecast|base case|call|hunch|gut)\b`,
		`\b(?:on (?:track|pace|course)|set|poised|bound|about|headed|heading|destined|slated|expected|projected|(?:un)?likely|certain|sure|doomed) (?:to|for|below|above|toward)\b`,
		`\b(?:(?:'d|would|wouldn't)(?: not)? be|color me|colour me) (?:\w+ )?(?:shocked|surprised|stunned|amazed|astonished)\b`,
		`\b(?:can't|cannot|don't|i) see \w+(?: \w+){0,3} \w+ing\b`,
		`\b(?:no way|no chance|calling it|mark my words|a lock|put money|money on|safe bet|matter of time|guaranteed|no question|don't be (?:surprised|shocked))\b`,
		`\bgive (?:\w+ ){1,3}~count (?:more )?~period\b`, `^looking for (?:\S+ ){1,4}to\b`, `\b(?:i'd|i) (?:guess|bet|reckon|wager)\W*$`, `\b(?:will|won't) have \w+(?:ed|en)\b`)
	statedOdds = pattern(`\b(?:odds|chances) (?:are|of|that|on)\b`, `\b(?:\d+ ?%|in \w+|good|decent|even|zero|slim|real|strong) (?:chance|odds|probability|likely|confident|that)\b`,
		`\b(?:coin[- ]?(?:flip|toss)|toss-up|better than even|likely than not|even money)\b`, `\b\d+(?: to |:|/|-to-)\d+ (?:on|against|the|that|odds)\b`,
		`[,:(] ?~?\d\d ?%[.)]?$`, `\bp ?[=(]`)
	hedge = pattern(`\b(?:probably|likely|unlikely|surely|certainly|easily|almost certain|pretty sure|fairly sure|confident|convinced|i think|i believe|i'd say|imo|at the latest|tops)\b`)

	deadline = pattern(
		`\b(?:by|before|until|till|through|come|no later than) (?:the |this |next |early |late |mid-? ?|end of |start of |close of |time |q[1-4] |the \w+ )*(?:~month|~season|~year|~period|~weekday|end)\b`,
		`\b(?:next|coming|upcoming) (?:~count |\w+ )?(?:~period|~season|~month)(?:$|[^\w'])`, `\b(?:at|in|by|before) (?:the|its|their) next \w+`,
		`\b(?:within|inside|in under|in less than|another) (?:of |the )?(?:~count )?~period\b`,
		`\bin ~count ~period\b`, `\b~count ~period out\b`, `\bat year[- ]end\b`, `\bagain this ~period\b`, `\b~period from (?:now|today|here)\b`, `\b(?:year|decade|quarter) is out\b`,
		`\b(?:end|finish|close|exit)(?:e?s)? (?:out )?(?:the year|the quarter|the season|~year)\b`, `\b~count more ~period\b`)
	// namedTime is in the future if the tense is the present.
	namedTime = pattern(`\bin (?:the )?(?:early |late |mid-? ?)?(?:~month|~season|~year)\b`)
	// openTime could as well be past or present.
	openTime = pattern(`\bthis (?:~period|~season)\b`, `\bin (?:the )?(?:early |late )?(?:~month|~season|~year)\b`, `\b(?:before|once|after|by) \w+`)
)

// What makes a sentence something else, whatever its tense.
var (
	question = pattern(`\?$`, `^(?:who|what|why|how|whether|will|can|is|are|does|should) `, `^when (?:will|is|do)`, `\b(?:whether|wonder(?:ing)?|unclear|not sure|no idea|who knows)\b`,
		`\b(?:out|ask|see|tell|know|check) (?:if|what|how)\b`)
	wish = pattern(`\b(?:hop(?:e|es|ing|efully)|wish|if only|fingers crossed|rooting|dream|ideally|please|would (?:love|like|be (?:nice|great|good|wise))|'d (?:love|like))\b`,
		`\b(?:wants?|aims?|intends?|plans?|planning|hopes?|promised?) to\b`, `\bi (?:\w+ )?want\b`, `\bif i were\b`)
	advice = pattern(`\b(?:needs? to|ought to|ha(?:ve|s) to|must|had better|best bet|worth \w+ing)\b`,
		`\b(?:should|shouldn't)(?: \w+ly)? (?:[ac-gi-z]\w+|b[^e]\w+|h[^a]\w+)`,
		`~start(?:don't|do not|never|always|let's|let|to-?do|remind\w*|remember|note to|goal|target|plan|action|reminder|agenda|okr)\b`,
		`~start(?:ask|book|buy|call|cancel|check|consider|draft|email|file|find|finish|follow|get|keep|look|make|meet|move|pay|ping|prepare|push|put|read|renew|revisit|review|schedule|sell|send|set|ship|start|stop|submit|take|talk|tell|try|update|use|watch|write) (?:\w+ ){1,2}\w`)
	// Someone's own plans and appointments are theirs to keep, not to foresee.
	ownPlan = pattern(`\bi(?:'ll| will| won't| shall|'m(?: not)? (?:going|gonna|\w+ing)| am(?: not)? (?:going|\w+ing)| expect to)\b`,
		`^(?:going to|gonna|will|flying|seeing|taking|meeting|heading|off|out|on call|back)\b`, `^my plan\b`,
		`\b(?:lunch|dinner|coffee|drinks|breakfast|flight|hotel|dentist|doctor|offsite|vacation|holiday in|ooo|pto|standup|sync|1:1|one-on-one|appointment|booked|scheduled|rescheduled|(?:payment|rent|report|draft|is|are) due|catch up|circle back)\b`,
		`\b\d\d?(?::\d\d|\s?[ap]m)\b`, `\b(?:tonight|tomorrow)\b`)
	weModal = pattern(`\bwe(?:'ll| will|'re going to| are going to)\b`)
	// A rule that holds whenever its condition does is a description, as of a program; so is a proverb.
	habit = pattern(`\b(?:if|when|whenever|unless|any|every|each|always|usually|often|sometimes|by default|by design)\b`,
		`^\w+ing (?:\S+ ){1,3}will\b`,
		`\b(?:function|method|script|job|tool|command|endpoint|api|client|server|service|parser|compiler|linter|scheduler|balancer|app|button|page|system|worker|cache|query|test)s? (?:will|won't|is going to)\b`)
	vague = pattern(`\b(?:something|somebody|someone|somehow|someday|things?|eventually|one day|some ?time|sooner or later|at some point|may or may not|could|might|maybe)\b`,
		`\bbe (?:\w+ ){0,2}(?:interesting|wild|big|huge|different|fine|fun|great|tough|hard|rough|weird|exciting|important|ride|mess|okay|ok|special|bumpy|messy|pivotal)\b`,
		`\b(?:time will tell|'ll see|will see|will matter|change everything)\b`)
	pastTense = pattern(`\b(?:was|were|had|did|didn't|last (?:~period|night|~month|~season)|ago|yesterday|so far|since|currently|as of|right now|back in)\b`,
		`\b(?:said|says|told|thought|fell|rose|grew|won|lost|left|took|came|went|made|sold|bought|ran|got|became|saw)\b[^']`,
		`^(?:the |our |their )?(?:[\w'-]+ ){0,2}?[\w'-]*[^s] \w{2,}[^e]ed (?:(?:a|an|the|its|their|his|her|to|in|on|at|by|from|with|as)\b|\d|\$)`,
		`^\w+ \w{2,}[^e]ed `)
	// A plain present with "is" or "has" describes today unless a deadline goes with it.
	stative = pattern(`\b(?:is|are|has|have|shows?|feels?|seems?)\b`)
)

// What gives a later observer something to check.
var (
	quantity = pattern(`\d`, `\b(?:double|triple|halve|half|twice|majority|most|record|two|three|four|five|six|ten|first|top|largest|at least)\w*\b`)
	event    = pattern(`\b(?:acqui|merg|rais|clos|shut|fold|bankrupt|ipo|list|launch|ship|releas|resign|quit|step(?:s|ping)? down|leav|replac|hir|fir|promot|appoint|retir|join|poach|` +
		`win|los|beat|overtak|surpass|pass|approv|get(?:s)? past|last|gone|oversubscrib|award|expand|grow|shrink|enter|exit|adopt|becom|reinstat|return|reject|overturn|acquit|convict|ban|sign|renew|miss|hit|reach|cross|exceed|fall|ris|cut|hik|slip|delay|surviv|profitab|` +
		`relegat|elect|default|sell|buy|die|lay(?:s|ing)? ?off|dr[oi]p|fail|settl|open|run(?:s)? out|break|sunset|kill|cancel|spin|pivot|lead|stay|remain|oust)(?:e|es|s|ed|d|ing|re|red|res|le|ped|ted)?\b`)
	// achievement is a present tense that cannot describe a state or, as a rule, a habit.
	achievement = pattern(`\b(?:wins|loses|reaches|hits|beats|overtakes|slips|folds|quits|resigns|leaves|dies|fails|passes|closes|doubles|halves|ends up|steps down|pulls out|` +
		`goes (?:to|public|under|bust|bankrupt)|gets \w+ed|is (?:out|gone|dead)|comes in|runs out)\b`)
	// properName alone sees capitals.
	properName = pattern(`\S\s+\p{Lu}\p{Ll}|^\p{Lu}\p{Ll}+(?:'s)? (?:will|won't|is|isn't)\b|\b\p{Lu}{2,}`)
)

var clauseBreak = pattern(`[.?;] `, `, (?:so|but|and) `, ` (?:because|which means) `)

// topics are tried in order.
var topics = []struct {
	category string
	words    grammar
}{
	{"fundraising", pattern(`\b(?:rais(?:e|es|ing)\b(?: [^rpt]|$|\W\W)|series [a-f]\b|seed|round\b|term sheet|valuation|oversubscribed|fund\b|financing|investors?|debt facility|crowdfund)`)},
	{"people_move", pattern(`\b(?:c[efotpm]o|vp|head of|resign|quit|step(?:s|ping)? down|leav(?:e|es|ing)|hire|fired|promoted|retire|join|poach|partner\b|co-?founder|successor|is gone|still at)`)},
	{"market_call", pattern(`\b(?:rates?\b|yields?|inflation|recession|prices?|stocks?|shares|index|s&p|nasdaq|multiples?|oil|gold|copper|\w*coin\b|dollar|euro|yen|fed\b|central bank|gdp|unemployment|rents|trades?|spreads?|markets?)`)},
	{"other_prediction", pattern(`\b(?:election|vote|turnout|referendum|bill\b|court|jury|senate|parliament|mayor|strike|season|league|playoffs|relegat|cup\b|award)`)},
	{"technology", pattern(`\b(?:ai\b|llms?|models?|gpus?|chips?|quantum|batter(?:y|ies)|software|open[- ]source|protocol|api\b|browser|benchmark|autonomous|driverless|robot|latency|compiler|prototype|migration|database|fusion|ships?\b)`)},
	{"company_outcome", pattern(`\b(?:arr\b|revenue|profit|customers?|users|churn|acqui|merger|ipo\b|bankrupt|business|layoffs?|cash|contract|stores|margin|guidance|shut|buys?\b|subsidiary|launch)`)},
}
