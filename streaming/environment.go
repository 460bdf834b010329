package streaming

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/task"
)

// maxVariable is the longest environment entry that Linux starts a program with.
const maxVariable = 128<<10 - 1

// environment returns ours, then the job's settings, then the task's.
func (e *executable) environment(t *Task) []string {
	c := t.runtime
	e.makeJobEnvironment.Do(func() {
		e.jobEnvironment = os.Environ()
		for key := range c.Job.Settings.All() {
			value, _, err := c.Job.Settings.Lookup(key)
			if err != nil || len(key)+len(value) >= maxVariable || strings.ContainsRune(key+value, 0) {
				fmt.Fprintf(c.Job.Log, "warning: the setting %s does not fit in the %s's environment, and is left out\n", key, e.role)
				continue
			}
			e.jobEnvironment = appendSetting(e.jobEnvironment, key, value)
		}
	})

	env := slices.Clip(e.jobEnvironment)
	env = appendSetting(env, "mapreduce.task.id", c.TaskID())
	env = appendSetting(env, "mapreduce.task.attempt.id", c.AttemptID())
	env = appendSetting(env, "mapreduce.task.ismap", strconv.FormatBool(c.Spec.Kind == task.Map))
	env = appendSetting(env, "mapreduce.task.partition", strconv.Itoa(c.Spec.Number))
	if t.split.Path != "" {
		env = appendSetting(env, "mapreduce.map.input.file", t.split.Path)
		env = appendSetting(env, "mapreduce.map.input.start", strconv.FormatInt(t.split.Start, 10))
		env = appendSetting(env, "mapreduce.map.input.length", strconv.FormatInt(t.split.Length, 10))
	}
	return env
}

// appendSetting exports a setting under its current name and its old ones.
func appendSetting(env []string, key, value string) []string {
	for _, name := range append([]string{key}, conf.OldNames(key)...) {
		env = append(env, strings.Map(variableRune, name)+"="+value)
	}
	return env
}

func variableRune(r rune) rune {
	if '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
		return r
	}
	return '_'
}
