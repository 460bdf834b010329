package local

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"

	"github.com/gohadoop/gohadoop/internal/child"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// taskVariable names, in a task process's environment, the stem of its files:
// STEM.request, STEM.response, and STEM.runs for a map task's output.
const taskVariable = "GOHADOOP_TASK"

// A request is all that a fresh process is told.
type request struct {
	JobName, JobID string
	Settings       map[string]string
	Staging        string
	Spec           task.Spec
	Cores, Arena   int
	Input          []shuffle.Run
}

type response struct {
	Err      string
	Counters map[task.CounterName]int64
	Output   [][]shuffle.Run
}

// processes runs each attempt in a new process of this program.
type processes struct {
	program string
	dir     string
	arena   int
}

func newProcesses(arena int, tempDir string) (*processes, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(tempDir, "gohadoop-tasks-")
	return &processes{program: program, dir: dir, arena: arena}, err
}

func (p *processes) run(c *task.Context, _ int, input []shuffle.Run) ([][]shuffle.Run, error) {
	stem := filepath.Join(p.dir, c.AttemptID())
	req := request{
		JobName: c.Job.Name, JobID: c.Job.ID, Settings: maps.Collect(c.Job.Settings.All()), Staging: c.Job.Staging.URI(),
		Spec: c.Spec, Cores: c.Cores, Arena: p.arena, Input: input,
	}
	resp, err := p.exchange(c, stem, &req)
	if err := c.Close(err); err != nil {
		return nil, err
	}
	c.Counters.AddAll(resp.Counters)
	return resp.Output, nil
}

func (p *processes) exchange(c *task.Context, stem string, req *request) (*response, error) {
	if err := writeMessage(stem+".request", req); err != nil {
		return nil, err
	}
	command := child.Command{
		Path: p.program, Args: []string{p.program}, Env: append(os.Environ(), taskVariable+"="+stem),
		Warn: true, // It may have children of its own.
		Feed: func(io.Writer) {},
		Read: func(stdout io.Reader) error {
			_, err := io.Copy(c.Job.Log, stdout)
			return err
		},
		Log: func(line []byte) bool {
			fmt.Fprintf(c.Job.Log, "%s\n", line)
			return true
		},
	}
	if err := command.Run(c); err != nil {
		return nil, fmt.Errorf("the task's process %w", err)
	}
	resp, err := readMessage[response](stem + ".response")
	if err != nil {
		return nil, fmt.Errorf("the task's process ended without a result: %w", err)
	}
	if resp.Err != "" {
		return nil, errors.New(resp.Err)
	}
	return resp, nil
}

func (p *processes) close() { _ = os.RemoveAll(p.dir) }

func writeMessage[M request | response](name string, message *M) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(message), file.Close())
}

func readMessage[M request | response](name string) (*M, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	message := new(M)
	return message, gob.NewDecoder(file).Decode(message)
}
