//go:build unix

package main

import (
	"bufio"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// process is a program that runs beside the test.
type process struct {
	t *testing.T
	*exec.Cmd
	stderr *bufio.Reader
}

// hangLimit only keeps a hang from taking the whole test run with it.
const hangLimit = 2 * time.Minute

func (s *sandbox) start(program string, args ...string) process {
	s.t.Helper()
	command := s.command(program, args...)
	stderr, err := command.StderrPipe()
	check(s.t, err)
	check(s.t, command.Start())
	guard := time.AfterFunc(hangLimit, func() { _ = command.Process.Kill() })
	s.t.Cleanup(func() { guard.Stop() })
	return process{s.t, command, bufio.NewReader(stderr)}
}

// startLimited starts calib under a limit of the shell's ulimit.
func (s *sandbox) startLimited(limit string, args ...string) process {
	s.t.Helper()
	return s.start("sh", append([]string{"-c", "ulimit " + limit + ` && exec calib "$@"`, "sh"}, args...)...)
}

// awaitNotice reads standard error up to a line that holds the text.
func (p process) awaitNotice(text string) {
	p.t.Helper()
	for said := ""; !strings.Contains(said, text); {
		line, err := p.stderr.ReadString('\n')
		if said += line; err != nil {
			p.t.Fatalf("%q never said %q:\n%s", p.Args, text, said)
		}
	}
}

// finish returns the exit status, which is -1 after a fatal signal, and the rest of standard error.
func (p process) finish() (int, string) {
	p.t.Helper()
	stderr, err := io.ReadAll(p.stderr)
	check(p.t, err)
	_ = p.Wait() // the status tells
	return p.ProcessState.ExitCode(), string(stderr)
}

func (p process) expectExit(status int, stderrPattern string) {
	p.t.Helper()
	if got, stderr := p.finish(); got != status || !regexp.MustCompile(stderrPattern).MatchString(stderr) {
		p.t.Errorf("%.200q: got status %d, want %d and %q:\n%.2000s", p.Args, got, status, stderrPattern, stderr)
	}
}
