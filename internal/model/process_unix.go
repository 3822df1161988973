//go:build unix

package model

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes cancelling a command end what it started too, such as a wrapper script's client.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
