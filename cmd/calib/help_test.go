package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
)

var helpExample = regexp.MustCompile(`(?m)(?:^    |&& |\| )calib (.*?)(?: +#.*| && .*| \| .*)?$`)

func TestEachHelpPageIsShownAndItsExamplesNameRealFlags(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	for _, page := range strings.Split("\n"+readFile(t, "../../internal/cli/help.md"), "\n# calib ")[1:] {
		command, text, _ := strings.Cut(page, "\n\n")
		if help := box.calib(append(strings.Fields(command), "--help")...); !strings.Contains(strings.Join(strings.Fields(help), " "), strings.Join(strings.Fields(text), " ")) {
			t.Errorf("the help of %s lacks its page:\n%s", command, help)
		}
		for _, example := range helpExample.FindAllStringSubmatch(text, -1) {
			args, err := shellwords.Parse(example[1])
			check(t, err)
			box.calib(append(args, "--help")...)
		}
	}
}
