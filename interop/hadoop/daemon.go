package hadoop

import (
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
)

//go:embed java
var daemonSources embed.FS

// A Daemon is one Hadoop server in a process of its own. It ends when this process does.
// Its methods are not safe for concurrent use.
type Daemon struct {
	// Dir holds the daemon's storage and its log, daemon.log.
	Dir string

	jvm     JVM // with Daemon.java on its classpath
	class   string
	process *os.Process
	exited  chan struct{}
}

// Start starts the daemon, or starts it again after Kill. It does not wait until it serves.
func (d *Daemon) Start() error {
	if err := os.MkdirAll(d.Dir, 0o755); err != nil {
		return err
	}
	log, err := os.OpenFile(d.logFile(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()
	// Site files are shared, and refer to these properties for what differs between daemons.
	cmd := d.jvm.WithFlags("-Ddaemon.dir="+filepath.ToSlash(d.Dir), "-Ddaemon.name="+filepath.Base(d.Dir)).WithTempDir(d.Dir).
		Command(context.Background(), "Daemon", d.class)
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.Dir, log, log
	// cmd holds the pipe open until Wait returns.
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	d.process, d.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait() // a daemon has no clean end; its log tells why it stopped
		close(exited)
	}()
	return nil
}

// Kill ends the daemon as a crash would, and waits until it is gone.
func (d *Daemon) Kill() {
	if d.process == nil {
		return
	}
	_ = d.process.Kill() // it may have ended by itself
	<-d.exited
	d.process = nil
}

// PID returns the id of the running daemon's process.
func (d *Daemon) PID() int { return d.process.Pid }

// Signal sends a signal to the daemon: SIGSTOP hangs it, and SIGCONT wakes it.
func (d *Daemon) Signal(sig os.Signal) error {
	if d.process == nil {
		return os.ErrProcessDone
	}
	return d.process.Signal(sig)
}

// crash returns an error, with the log, if the daemon has ended without Kill.
func (d *Daemon) crash() error {
	if d.process == nil {
		return nil
	}
	select {
	case <-d.exited:
		log, _ := os.ReadFile(d.logFile())
		return fmt.Errorf("%s has ended:\n%s", d.class, log)
	default:
		return nil
	}
}

func (d *Daemon) logFile() string { return filepath.Join(d.Dir, "daemon.log") }
