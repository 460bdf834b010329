package options

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type command struct {
	inputs   []string
	mapper   string
	reducers int
	verbose  bool
	generic  Generic
}

func (c *command) table() Table {
	return append(Table{
		{Name: "input", Arg: "PATH", Repeat: true, Many: true, Set: Strings(&c.inputs), Help: "what to read"},
		{Name: "mapper", Arg: "COMMAND", Set: String(&c.mapper)},
		{Name: "reducers", Arg: "N", Set: Int(&c.reducers)},
		{Name: "Debug", Set: Flag(&c.verbose), Help: "say more"},
	}, c.generic.Table()...)
}

type settings map[string]string

func (s settings) Set(key, value string) { s[key] = value }

func (s settings) LoadFile(path string) error {
	s["loaded"] += path
	return nil
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"-input a b --input=c - -reducers -1":    `[a b c -] "" -1 false [] []`,
		"x -mapper -D y -Debug --Debug":          `[] "-D" 0 true [x y] []`,
		"-mapper -- -- -mapper --":               `[] "--" 0 false [-mapper --] []`,
		"-mapper=a=b -Da=1 -D b=-c --D c= -D=d=": `[] "a=b" 0 false [] [{a 1} {b -c} {c } {d }]`,
		"-input a -- b":                          `[a] "" 0 false [b] []`,
	} {
		var c command
		rest, err := c.table().Parse(strings.Fields(line))
		got := fmt.Sprintf("%v %q %d %v %v %v", c.inputs, c.mapper, c.reducers, c.verbose, rest, c.generic.definitions)
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", line, got, err, want)
		}
	}
}

func TestUsageErrors(t *testing.T) {
	for line, want := range map[string]string{
		"-maper x":            "unknown option -maper",
		"-mapper":             "-mapper needs a value: -mapper COMMAND",
		"-mapper a -mapper b": "-mapper is given more than once",
		"-reducers two":       `-reducers: "two" is not a whole number`,
		"-Debug=false":        "-Debug takes no value",
		"-D =secret":          `-D: expected KEY=VALUE, but got ""`,
	} {
		_, err := new(command).table().Parse(strings.Fields(line))
		if usage, ok := errors.AsType[*UsageError](err); !ok || usage.Message != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestHelp(t *testing.T) {
	const want = "  -input PATH...   what to read\n  -Debug           say more\n"
	if got := new(command).table()[:4].Help(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestGenericPrecedence(t *testing.T) {
	var generic Generic
	line := "-D fs.defaultFS=d -D tmpfiles=d -files hdfs://nn/a#b -fs f -jt LOCAL -conf 1 -conf 2 -files hdfs:/c,"
	if _, err := generic.Table().Parse(strings.Fields(line)); err != nil {
		t.Fatal(err)
	}
	got, want := settings{}, settings{
		"loaded": "12", "fs.defaultFS": "d", "tmpfiles": "hdfs://nn/a#b,hdfs:/c",
		"mapreduce.framework.name": "local", "yarn.resourcemanager.address": "LOCAL",
	}
	if err := generic.Apply(got); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFileURISurvivesAnOddFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a, b#100%")
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "f"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	uri, err := FileURI("f#link")
	if err != nil {
		t.Fatal(err)
	}
	u, err := url.Parse(uri)
	if err != nil || strings.Contains(uri, ",") || !strings.HasSuffix(u.Path, "/a, b#100%/f") || u.Fragment != "link" {
		t.Errorf("got %s, %v", uri, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-input a b --mapper=- -Da=1 - -- -x")
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		rest, err := new(command).table().Parse(args)
		if _, usage := errors.AsType[*UsageError](err); err != nil && !usage {
			t.Fatalf("%v is not a usage error", err)
		}
		for _, arg := range rest {
			i := slices.Index(args, arg)
			if i < 0 {
				t.Fatalf("%q is not an argument, or is out of order", arg)
			}
			args = args[i+1:]
		}
	})
}
