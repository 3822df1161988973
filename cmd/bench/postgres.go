package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// postgres is a private server. It listens only on a Unix socket in its own directory.
type postgres struct {
	bin, dir string
	account  *syscall.SysProcAttr
}

// findPostgres returns the directory of the server's programs, which Debian keeps off the PATH.
func findPostgres() (string, error) {
	if path, err := exec.LookPath("initdb"); err == nil {
		path, err = filepath.EvalSymlinks(path)
		return filepath.Dir(path), err
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	return "", skipped("PostgreSQL is not installed")
}

// withPostgres starts a server for the length of work.
func withPostgres(ctx context.Context, work func(*postgres) error) (err error) {
	p := &postgres{}
	if p.bin, err = findPostgres(); err != nil {
		return err
	}
	// A trial's home is closed to the postgres user, and its path may be too long for a socket.
	if p.dir, err = os.MkdirTemp("", "calib-pg-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(p.dir)) }()
	if p.account, err = handToPostgres(p.dir); err != nil {
		return err
	}
	if _, err := output(p.command(ctx, "initdb", "--auth=trust", "--username=bench", "--encoding=UTF8", "--locale=C", "--no-sync")); err != nil {
		return err
	}
	// Neither is cut short by an interrupt, which would leave a server behind.
	control := func(args ...string) error {
		_, err := output(p.command(context.WithoutCancel(ctx), "pg_ctl", append(args, "--wait")...))
		return err
	}
	settings := fmt.Sprintf("-c listen_addresses= -k '%s' -c shared_buffers=256MB -c work_mem=128MB -c jit=off", p.dir)
	if err := control("start", "--log=log", "--options="+settings); err != nil {
		return err
	}
	return errors.Join(work(p), control("stop", "--mode=immediate"))
}

func (p *postgres) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(p.bin, program), args...)
	cmd.Dir, cmd.SysProcAttr = p.dir, p.account
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "PGDATA=" + filepath.Join(p.dir, "data"),
		"PGHOST=" + p.dir, "PGUSER=bench", "PGDATABASE=postgres",
	}
	return cmd
}

// psql prepares statements to run in one session.
func (p *postgres) psql(ctx context.Context, statements ...string) *exec.Cmd {
	args := []string{"--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1"}
	for _, statement := range statements {
		args = append(args, "--command="+statement)
	}
	return p.command(ctx, "psql", args...)
}

var timing = regexp.MustCompile(`(?m)^Time: ([0-9.]+) ms`)

// time returns a query's rows and how long it alone took, without the connection or the settings.
func (p *postgres) time(ctx context.Context, settings, query string) ([]string, usage, error) {
	text, err := output(p.psql(ctx, settings, `\timing on`, query))
	if err != nil {
		return nil, usage{}, err
	}
	at := timing.FindStringSubmatchIndex(text)
	if at == nil {
		return nil, usage{}, errors.New("psql printed no time")
	}
	milliseconds, err := strconv.ParseFloat(text[at[2]:at[3]], 64)
	return strings.Fields(text[:at[0]]), usage{Time: time.Duration(milliseconds * float64(time.Millisecond))}, err
}
