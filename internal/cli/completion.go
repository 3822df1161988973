package cli

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/queries"
)

//go:embed completion
var completionScripts embed.FS

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCmd) Run(a *app) error {
	script, err := completionScripts.ReadFile("completion/calib." + c.Shell)
	if err != nil {
		return err
	}
	return a.output(func(p *page) { p.print(string(script)) })
}

// completeCommand is how the scripts ask. The words typed so far follow it, the unfinished one last.
const completeCommand = "__complete"

type choice struct{ word, help string }

// complete lists what the last word could become, each with a tab and its help. If it lists nothing, the shell offers files.
func complete(out io.Writer, root *kong.Node, words []string) error {
	last := words[len(words)-1]
	for _, c := range walk(root, words[:len(words)-1]).choices(last) {
		if !strings.HasPrefix(c.word, last) {
			continue
		}
		if _, err := fmt.Fprintf(out, "%s\t%s\n", c.word, c.help); err != nil {
			return err
		}
	}
	return nil
}

// position is where some words leave a command line.
type position struct {
	command   *kong.Node
	arguments int
	// pending is a flag that waits for its value.
	pending *kong.Flag
}

func walk(root *kong.Node, words []string) position {
	at := position{command: root}
	for _, word := range words {
		child := slices.IndexFunc(at.command.Children, func(child *kong.Node) bool { return child.Name == word })
		switch {
		case word == "=": // bash makes a word of it
		case at.pending != nil:
			at.pending = nil
		case strings.HasPrefix(word, "-") && word != "-":
			at.pending = at.valueFlag(word)
		case child >= 0:
			at.command = at.command.Children[child]
		default:
			at.arguments++
		}
	}
	narrow(root, at.command)
	return at
}

// valueFlag returns the flag that a word names, if it takes a value.
func (at position) valueFlag(word string) *kong.Flag {
	for _, flag := range slices.Concat(at.command.AllFlags(false)...) {
		if (word == "--"+flag.Name || word == "-"+string(flag.Short)) && !flag.IsBool() {
			return flag
		}
	}
	return nil
}

func (at position) choices(last string) (choices []choice) {
	name, _, hasValue := strings.Cut(last, "=")
	switch {
	case at.pending != nil:
		return valuesOf(at.pending.Value, "")
	case hasValue && at.valueFlag(name) != nil:
		return valuesOf(at.valueFlag(name).Value, name+"=")
	case strings.HasPrefix(last, "-"):
		for _, flag := range slices.Concat(at.command.AllFlags(true)...) {
			if choices = append(choices, choice{"--" + flag.Name, flag.Help}); flag.Tag.Negatable != "" {
				choices = append(choices, choice{word: "--no-" + flag.Name})
			}
		}
	case at.arguments < len(at.command.Positional):
		return valuesOf(at.command.Positional[at.arguments], "")
	default:
		for _, child := range at.command.Children {
			if !child.Hidden {
				choices = append(choices, choice{child.Name, child.Help})
			}
		}
	}
	return choices
}

func valuesOf(value *kong.Value, prefix string) (choices []choice) {
	words := strings.FieldsFunc(value.Enum, func(r rune) bool { return r == ',' || r == ' ' })
	switch value.Tag.Get("completes") {
	case "query":
		for _, query := range queries.All() {
			words = append(words, query.Name)
		}
	case "kind":
		words = kindNames()
	}
	if _, isFormat := value.Target.Interface().(render.Format); isFormat {
		words = render.FormatNames()
	}
	for _, word := range words {
		choices = append(choices, choice{word: prefix + word})
	}
	return choices
}
