//go:build !unix

package model

import "os/exec"

func endWithChildren(*exec.Cmd) {}
