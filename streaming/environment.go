package streaming

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/task"
)

// maxVariable is the longest environment entry that Linux starts a program with.
const maxVariable = 128<<10 - 1

// jobEnvironment returns the job's settings as variables.
func jobEnvironment(t *Task, role string) []string {
	job, env := t.runtime.Job, []string{"HADOOP_ROOT_LOGGER="}
	limit := t.settings.Int("stream.jobconf.truncate.limit", -1)
	for key := range job.Settings.All() {
		value, _, err := job.Settings.Lookup(key)
		if limit >= 0 && len(value) > limit {
			value = fmt.Sprintf("%.*s", limit, value)
		}
		if err != nil || len(key)+len(value) >= maxVariable || strings.ContainsRune(key+value, 0) {
			fmt.Fprintf(job.Log, "warning: the setting %s does not fit in the %s's environment, and is left out\n", key, role)
			continue
		}
		env = appendSetting(env, key, value)
	}
	return env
}

// containerEnvironment returns what mapreduce.map.env or its like gives a task that
// works in dir: first the list in that setting, then the settings below it.
func containerEnvironment(t *Task, dir string) (env []string) {
	setting := "mapreduce.map.env"
	if t.runtime.Spec.Kind == task.Reduce {
		setting = "mapreduce.reduce.env"
	}
	add := func(name, value string) {
		env = append(env, name+"="+os.Expand(value, func(variable string) string {
			if variable == "PWD" && dir != "" {
				return dir
			}
			return os.Getenv(variable)
		}))
	}
	for pair := range strings.SplitSeq(t.settings.String(setting, t.settings.String("mapred.child.env", "")), ",") {
		if name, value, ok := strings.Cut(strings.TrimSpace(pair), "="); ok {
			add(name, value)
		}
	}
	for key := range t.runtime.Job.Settings.All() {
		if name, ok := strings.CutPrefix(key, setting+"."); ok {
			add(name, t.settings.String(key, ""))
		}
	}
	return env
}

// environment returns this process's variables, then the container's, the job's,
// the task's, and those of -cmdenv.
func (e *executable) environment(t *Task, dir string) ([]string, error) {
	c := t.runtime
	env := slices.Concat(os.Environ(), containerEnvironment(t, dir), e.jobEnvironment)
	env = appendSetting(env, "mapreduce.task.id", c.TaskID())
	env = appendSetting(env, "mapreduce.task.attempt.id", c.AttemptID())
	env = appendSetting(env, "mapreduce.task.ismap", strconv.FormatBool(c.Spec.Kind == task.Map))
	env = appendSetting(env, "mapreduce.task.partition", strconv.Itoa(c.Spec.Number))
	if t.split.Path != "" {
		env = appendSetting(env, inputFileSetting, t.split.Path)
		env = appendSetting(env, "mapreduce.map.input.start", strconv.FormatInt(t.split.Start, 10))
		env = appendSetting(env, "mapreduce.map.input.length", strconv.FormatInt(t.split.Length, 10))
	}
	// What the program writes in this folder becomes output if the attempt succeeds.
	workDir := c.WorkDir()
	env = appendSetting(env, "mapreduce.task.output.dir", workDir.URI())
	env = append(env, splitVariables(t.settings.String("stream.addenvironment", ""))...)
	env = append(env, "TMPDIR="+os.TempDir())
	if dir != "" {
		env = append(env, "PWD="+dir)
	}
	return env, workDir.FS.MkdirAll(c, workDir.Name)
}

var variableStart = regexp.MustCompile(`^\w[\w.-]*=`)

// splitVariables cuts a list of NAME=VALUE at spaces. Hadoop drops a word that
// starts no variable; here it stays in the value before it.
func splitVariables(list string) (variables []string) {
	for word := range strings.SplitSeq(list, " ") {
		if variableStart.MatchString(word) {
			variables = append(variables, word)
		} else if len(variables) > 0 {
			variables[len(variables)-1] += " " + word
		}
	}
	return variables
}

// appendSetting exports a setting under its current name and its old ones.
func appendSetting(env []string, key, value string) []string {
	for _, name := range append([]string{key}, conf.OldNames(key)...) {
		env = append(env, variableName(name)+"="+value)
	}
	return env
}

func variableName(key string) string { return strings.Map(variableRune, key) }

func variableRune(r rune) rune {
	if '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
		return r
	}
	return '_'
}
