package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const mask = "***"

// form is one way in which a credential stands in text.
type form struct {
	// clues are in lower case. A line needs one of them, or with none must be one long word, which spares nearly every line the pattern.
	clues []string
	// pattern has one group, which is the credential.
	pattern *regexp.Regexp
	// isLoose says that ordinary words fit the pattern too, so that only a scrambled one is a credential.
	isLoose bool
}

const (
	secretName = `(?i:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|secret|private|auth|signing|encryption)[_-]?key)`
	// A value that starts with one of these signs only says where the secret is kept.
	literal = "[^\\s\"'`$<{%*\\\\]"
	// bareValue is followed by nothing that would make it a call, a path or an address.
	bareValue = `([\w+/=!@#%^&~-]{8,})(?:$|[\s"'` + "`" + `<*,;)}]|\.(?:\s|$))`
)

func strict(clues, pattern string) form {
	return form{clues: strings.Fields(clues), pattern: regexp.MustCompile(pattern)}
}

func loose(clues, pattern string) form {
	f := strict(clues, pattern)
	f.isLoose = true
	return f
}

const nameClues = "pass pwd secret token credential key"

var (
	anywhere = []form{
		strict("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_ rk_live xox akia asia aiza npm_ pypi- hf_ eyj",
			`\b(gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|sk-[\w-]*\w{20}[\w-]*|[sr]k_(?:live|test)_\w{16,}|xox[a-z]-[\w-]{10,}|`+
				`A[KS]IA[0-9A-Z]{16}|AIza[\w-]{35}|(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+)`),
		strict("://", `://([^\s/:@]*:[^\s/"']+|[^\s/:@]{16,})@`),
		strict("://", `[?&;#][\w.-]*(?i:passw(?:or)?d|secret|token|key|auth|sig|signature|credentials?|\bpat)=([^\s&;#"')]+)`),
		strict("@tcp(", `\w:([^\s"']+)@tcp\(`),
		strict("curl", `\s(?:-u|--user) ["']?[\w.@-]+:(`+literal+`[^\s"']*)`),
		strict(nameClues, secretName+`["']?\]?\s*(?::\s*\w+\s*=|:=|=>|[:=])\s*["'`+"`]("+literal+"[^\\s\"'`]{5,})[\"'`]"),
		strict(nameClues, `\b[A-Z_]*(?:PASS(?:W(?:OR)?D)?|SECRET|TOKEN|_KEY)=(`+literal+`[^\s"'\\]*)`),
		strict(nameClues, `--(?:[\w-]*-)?(?:key|token|password|secret)[= ]["']?(`+literal+`[^\s"'\\]*)`),
		loose(nameClues, `(?:`+secretName+`|(?i:_pass|pwd))(?:_\w+)?(?: is | was |[\s"'`+"`"+`*:=>,-]{1,6})`+bareValue),
		strict("bearer authorization", `\b(?:Bearer|Authorization: Basic) ([\w+/=.~-]{16,})`),
		strict("$2 $5$ $6$ $argon2", `(\$(?:2[aby]|[56]|argon2id?)\$[\w$./+=,]{40,})`), // a password's hash
		// The body of a private key, wherever it was pasted.
		{pattern: regexp.MustCompile(`^[\s"'+-]*([A-Za-z0-9+/]{64,76})(?:\\n|[\s"',+])*$`)},
	}
	inSettings = append(slices.Clip(anywhere),
		// Settings need no quotes around a value, whereas in code such a line would only name a variable.
		strict(nameClues, secretName+`\s*[:=]\s*(`+literal+`\S{3,})\s*(?:#.*)?$`),
		loose("value:", `\bvalue: ["']?`+bareValue), // Kubernetes puts its name on another line
	)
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

func maskLines(forms []form, text string) string {
	var masked strings.Builder
	for line := range strings.Lines(text) {
		bare := strings.TrimSuffix(line, "\n")
		masked.WriteString(maskLine(forms, bare))
		masked.WriteString(line[len(bare):])
	}
	return masked.String()
}

func maskLine(forms []form, line string) string {
	lower := strings.ToLower(line)
	for _, f := range forms {
		if !f.mayBeIn(lower) {
			continue
		}
		for _, span := range slices.Backward(f.pattern.FindAllStringSubmatchIndex(line, -1)) {
			if !f.isLoose || isScrambled(line[span[2]:span[3]]) {
				line = line[:span[2]] + mask + line[span[3]:]
			}
		}
	}
	return line
}

func (f form) mayBeIn(lower string) bool {
	const shortestKeyLine = 64
	if f.clues == nil {
		return len(lower) >= shortestKeyLine && !strings.Contains(strings.Trim(lower, " \t\r\"',+-"), " ")
	}
	return slices.ContainsFunc(f.clues, func(clue string) bool { return strings.Contains(lower, clue) })
}

// isScrambled looks for eight signs in a row with a letter and two digits among them. A name such as Uint8Array has one.
func isScrambled(value string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("_-/", r) }), func(part string) bool {
		hasTwoDigits := strings.IndexFunc(part, unicode.IsDigit) != strings.LastIndexFunc(part, unicode.IsDigit)
		return len(part) >= 8 && hasTwoDigits && strings.ContainsFunc(part, unicode.IsLetter)
	})
}
