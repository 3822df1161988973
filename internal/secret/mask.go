package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const mask = "***"

// form is one way in which a credential stands in text.
type form struct {
	// clues are in lower case. A line needs one of them, which spares nearly every line the pattern.
	clues []string
	// pattern has one group, which is the credential.
	pattern *regexp.Regexp
}

const (
	secretName = `(?i:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|secret|private|auth|signing|encryption)[_-]?key)`
	// A value that starts with one of these signs only says where the secret is kept.
	literal = "[^\\s\"'`$<{%*\\\\]"
)

var (
	nameClues = []string{"pass", "secret", "token", "credential", "key"}

	inURL = []form{
		issued,
		{[]string{"@"}, regexp.MustCompile(`://([^\s/:@]*:[^\s/@]+|[^\s/:@]{16,})@`)},
		{[]string{"?", "&", ";", "#"}, regexp.MustCompile(`[?&;#][\w.-]*(?i:passw(?:or)?d|secret|token|key|auth|sig|signature|credentials?|\bpat)=([^\s&;#"')]+)`)},
	}
	issued = form{
		strings.Fields("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_ rk_live xox akia asia aiza npm_ pypi- hf_ eyj"),
		regexp.MustCompile(`\b(gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|sk-[\w-]*\w{20}[\w-]*|[sr]k_(?:live|test)_\w{16,}|xox[a-z]-[\w-]{10,}|` +
			`A[KS]IA[0-9A-Z]{16}|AIza[\w-]{35}|(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+)`),
	}
	anywhere = slices.Concat(inURL, []form{
		{nameClues, regexp.MustCompile(secretName + `["']?\]?\s*(?::\s*\w+\s*=|:=|=>|[:=])\s*["'` + "`](" + literal + "[^\\s\"'`]{5,})[\"'`]")},
		{nameClues, regexp.MustCompile(`\b[A-Z_]*(?:PASS(?:W(?:OR)?D)?|SECRET|TOKEN|_KEY)=(` + literal + `[^\s"'\\]*)`)},
		{nameClues, regexp.MustCompile(`--(?:[\w-]*-)?(?:key|token|password|secret)[= ]["']?(` + literal + `[^\s"'\\]*)`)},
		{[]string{"bearer ", "basic "}, regexp.MustCompile(`\b(?:Bearer|Authorization: Basic) ([\w+/=.~-]{16,})`)},
		{[]string{"$2", "$5$", "$6$", "$argon2"}, regexp.MustCompile(`(\$(?:2[aby]|[56]|argon2id?)\$[\w$./+=,]{40,})`)}, // a password's hash
		// The body of a private key, wherever it was pasted.
		{[]string{""}, regexp.MustCompile(`^[\s"'+-]*([A-Za-z0-9+/]{64,76})(?:\\n|[\s"',+])*$`)},
	})
	// Settings need no quotes around a value, whereas in code such a line would only name a variable.
	inSettings    = append(slices.Clip(anywhere), form{nameClues, regexp.MustCompile(secretName + `\s*[:=]\s*(` + literal + `\S{3,})\s*(?:#.*)?$`)})
	settingsFiles = strings.Fields(".yml .yaml .ini .cfg .conf .cnf .properties")
)

// Mask returns text from a file with each credential in it replaced, or Withheld for a file that usually holds secrets.
func Mask(file, text string) string { return MaskFor(file)(text) }

// MaskFor is Mask for many texts of one file.
func MaskFor(file string) func(text string) string {
	switch {
	case IsUsuallyIn(file):
		return func(string) string { return Withheld }
	case slices.Contains(settingsFiles, strings.ToLower(path.Ext(file))):
		return func(text string) string { return maskLines(inSettings, text) }
	}
	return MaskText
}

// MaskText replaces the credentials in text that is no file's, such as a command line.
func MaskText(text string) string { return maskLines(anywhere, text) }

// MaskURLs replaces only the credentials in a text's URLs.
func MaskURLs(text string) string {
	parts := strings.Split(text, "://")
	for i := 1; i < len(parts); i++ {
		end := strings.IndexAny(parts[i]+" ", " \t\r\n")
		parts[i] = maskLine(inURL, "://"+parts[i][:end])[len("://"):] + parts[i][end:]
	}
	return strings.Join(parts, "://")
}

func maskLines(forms []form, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = maskLine(forms, line)
	}
	return strings.Join(lines, "\n")
}

func maskLine(forms []form, line string) string {
	lower := strings.ToLower(line)
	for _, f := range forms {
		if !slices.ContainsFunc(f.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		for _, span := range slices.Backward(f.pattern.FindAllStringSubmatchIndex(line, -1)) {
			line = line[:span[2]] + mask + line[span[3]:]
		}
	}
	return line
}
