package main

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"

	"github.com/calib/calib/internal/cli"
	"github.com/calib/calib/internal/store"
)

// Starting a process is half the cost of a short command, so most of the tests' commands run in workers,
// which stay alive. A worker runs one at a time, since the environment and the directory belong to a whole process.
// A test of signals, limits, pipes or terminals starts the program itself.

const workerArgument = "work"

type call struct {
	Args, Env []string
	Dir       string
}

type reply struct {
	Status         int
	Stdout, Stderr string
}

// work answers calls until the tests end.
func work() error {
	debug.SetGCPercent(400)
	// Once a database has been opened, `calib sql` can no longer limit the memory of the commands after it.
	if _, err := store.OpenMemory(context.Background()); err != nil {
		return err
	}
	calls, replies := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var c call
		if err := calls.Decode(&c); errors.Is(err, io.EOF) {
			return nil
		} else if err := cmp.Or(err, c.enter()); err != nil {
			return err
		}
		if err := replies.Encode(c.run()); err != nil {
			return err
		}
	}
}

func (c call) enter() (err error) {
	os.Clearenv()
	for _, setting := range append(c.Env, "PWD="+c.Dir) {
		name, value, _ := strings.Cut(setting, "=")
		err = cmp.Or(err, os.Setenv(name, value))
	}
	return cmp.Or(err, os.Chdir(c.Dir))
}

func (c call) run() reply {
	defer useBlank()()
	var stdout, stderr strings.Builder
	status := cli.Run(context.Background(), c.Args, strings.NewReader(""), &stdout, &stderr)
	return reply{status, stdout.String(), stderr.String()}
}

type worker struct {
	calls   *gob.Encoder
	replies *gob.Decoder
	stop    func() error
}

var idleWorkers = make(chan worker, 256)

func (c call) send() (r reply, err error) {
	var w worker
	select {
	case w = <-idleWorkers:
	default:
		if w, err = startWorker(); err != nil {
			return r, err
		}
	}
	if err = cmp.Or(w.calls.Encode(c), w.replies.Decode(&r)); err == nil {
		idleWorkers <- w
	}
	return r, err
}

func startWorker() (worker, error) {
	self, err := os.Executable()
	command := exec.Command(self, workerArgument)
	command.Stderr = os.Stderr
	calls, inErr := command.StdinPipe()
	replies, outErr := command.StdoutPipe()
	stop := func() error { return cmp.Or(calls.Close(), command.Wait()) }
	return worker{gob.NewEncoder(calls), gob.NewDecoder(replies), stop}, cmp.Or(err, inErr, outErr, command.Start())
}

func stopWorkers() (err error) {
	close(idleWorkers)
	for w := range idleWorkers {
		err = errors.Join(err, w.stop())
	}
	return err
}
