package streaming

import (
	"bufio"
	"cmp"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/task"
)

type pairContext = Context[string, string]

func pairPlan(change func(*commandPlan)) Job {
	return Job{Name: "pairs", Build: func(*conf.Reader) (Plan, error) {
		plan := Sort(Read(KeyValueInput()))
		change(plan)
		return plan, nil
	}}
}

// runPipe runs a stage on a text.
func runPipe(t *testing.T, job Job, s stage, in string) (string, error) {
	t.Helper()
	runtimeJob, err := newRuntimeJob(job, Options{Settings: conf.New()})
	if err != nil {
		t.Fatal(err)
	}
	program, _, err := compileStages(job, runtimeJob.Settings)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	c := task.NewContext(t.Context(), runtimeJob, task.Spec{Kind: task.Map, Splits: []task.Split{{}}}, 1)
	err = c.Close((&pipe{in: strings.NewReader(in), out: bufio.NewWriter(&out)}).run(c, program, s))
	return out.String(), err
}

func TestStagesInAPipeline(t *testing.T) {
	job := pairPlan(func(p *commandPlan) { p.Fold = func(a, b string) string { return a + "+" + b } })
	text := "\ufeffb\t1\r\na\x01\tx\ty\na\t\x0e\nb\t2\na!\n"
	for _, s := range []stage{mapStage, combineStage, reduceStage} {
		var err error
		if text, err = runPipe(t, job, s, text); err != nil {
			t.Fatal(s, err)
		}
		if s == mapStage {
			text = strings.Join(slices.Sorted(strings.Lines(text)), "")
		}
	}
	if want := "a\t\x0e\na\x01\tx\ty\na!\t\nb\t1+2\n"; text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestStagesRefuse(t *testing.T) {
	mapper := func(f func(*pairContext)) Job {
		return pairPlan(func(p *commandPlan) {
			p.mapper = MapTask(TextInput(), func(c *pairContext, _ iter.Seq2[int64, string]) error { f(c); return nil })
		})
	}
	plain := pairPlan(func(*commandPlan) {})
	renaming := Reduce(func(c *pairContext, g *Group[string, string]) error { c.Emit("x"+g.Key, ""); return nil })
	for _, c := range []struct {
		want  string
		job   Job
		stage stage
		in    string
	}{
		{want: "Compare function", job: pairPlan(func(p *commandPlan) { p.Compare = cmp.Compare[string] })},
		{want: "TotalOrder", job: pairPlan(func(p *commandPlan) { p.TotalOrder, p.Reducers = true, 2 })},
		{want: "output format", job: pairPlan(func(p *commandPlan) { p.Output = SequenceFileOutput[string, string]() })},
		{want: "input format", job: pairPlan(func(p *commandPlan) { p.mapper = Read(SequenceFileTextInput()) })},
		{want: "inputs of their own", job: pairPlan(func(p *commandPlan) { p.mapper = p.mapper.From("a") })},
		{want: "chain", job: Chain("two", plain, plain)},
		{want: "writes the file extra", job: mapper(func(c *pairContext) { NamedOutput[int, int]{Name: "extra"}.Emit(c.Task, 1, 1) })},
		{want: "asks for its file's name", job: mapper(func(c *pairContext) { c.InputFile() })},
		{want: "UTF-16", job: plain, in: "\xff\xfea\x00"},
		{want: "partition 2 is out of range", in: "a\n", job: pairPlan(func(p *commandPlan) {
			p.Reducers, p.Partition = 2, func(string, int) int { return 2 }
		})},
		{want: "line 2 of standard input is out of order", job: plain, stage: reduceStage, in: "a\t\nB\t\n"},
		{want: "line 1 of standard input is not this job's map output", job: plain, stage: reduceStage, in: "no tab\n"},
		{want: "outside its group", job: pairPlan(func(p *commandPlan) { p.Combiner = renaming }), stage: combineStage, in: "a\t\n"},
	} {
		if _, err := runPipe(t, c.job, cmp.Or(c.stage, mapStage), c.in); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
