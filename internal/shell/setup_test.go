package shell

import (
	"cmp"
	"context"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	os.Exit(m.Run())
}

// A fixture is a local cluster, and our shell on it.
type fixture struct {
	*localcluster.Cluster
	t        *testing.T
	settings *conf.Configuration
}

func start(t *testing.T, options localcluster.Options) *fixture {
	t.Helper()
	t.Setenv("HADOOP_USER_NAME", shelltest.Superuser)
	settings := shelltest.ClusterSettings()
	maps.Copy(settings, options.Settings)
	options.Settings = settings
	cluster := localcluster.Start(t, options)
	// Settings from files, unlike those that are set, yield to -conf.
	dir := t.TempDir()
	t.Setenv("HADOOP_CONF_DIR", dir)
	if err := cluster.WriteConfDir(dir); err != nil {
		t.Fatal(err)
	}
	loaded, err := conf.FromEnvironment()
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{cluster, t, loaded}
}

var tools = map[string]func() *Tool{"": FS, "dfsadmin": DFSAdmin, "fsck": Fsck, "getconf": GetConf}

func (f *fixture) step(step shelltest.Step) shelltest.Result {
	f.t.Setenv("HADOOP_USER_NAME", cmp.Or(step.User, shelltest.Superuser))
	return f.runIn(f.t.Context(), step.Tool, Env{Stdin: strings.NewReader(step.Stdin)}, step.Args...)
}

// runIn fills in what env lacks.
func (f *fixture) runIn(ctx context.Context, tool string, env Env, args ...string) shelltest.Result {
	var stdout, stderr strings.Builder
	if env.Stdout == nil {
		env.Stdout = &stdout
	}
	if env.Stderr == nil {
		env.Stderr = &stderr
	}
	env.Settings = f.settings
	code := tools[tool]().Run(ctx, env, args)
	return shelltest.Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: code}
}

func (f *fixture) fs(args ...string) shelltest.Result { return f.step(shelltest.Step{Args: args}) }

func (f *fixture) must(args ...string) string {
	f.t.Helper()
	return shelltest.Shell(f.step).Must(f.t, args...)
}

func (f *fixture) write(name, content string) {
	f.t.Helper()
	expect(f.t, f.step(shelltest.Step{Args: []string{"-put", "-f", "-", name}, Stdin: content}), 0, "")
}

// expect checks the exit status, and that the output holds each of the texts.
func expect(t *testing.T, got shelltest.Result, exitCode int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got.ExitCode != exitCode || !strings.Contains(got.Stdout+got.Stderr, text) {
			t.Fatalf("want exit status %d and %q, got %d and\n%s%s", exitCode, text, got.ExitCode, got.Stdout, got.Stderr)
		}
	}
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %.500q, want %.500q", got, want)
	}
}
