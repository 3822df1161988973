//go:build !unix

package main

import (
	"os"
	"syscall"
)

func peakMemory(*os.ProcessState) int64 { return 0 }

func handToPostgres(string) (*syscall.SysProcAttr, error) {
	return nil, skipped("PostgreSQL is started only on Unix")
}

func flushDisk() {}
