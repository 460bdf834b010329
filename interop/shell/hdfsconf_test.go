//go:build interop

package shell_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/child"
	"github.com/gohadoop/gohadoop/internal/shell"
	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
)

// A specCase is a test of testHDFSConf.xml, the specification that Hadoop 2.7 has of its shell.
type specCase struct {
	Description string       `xml:"description"`
	Commands    specCommands `xml:"test-commands"`
	Cleanup     specCommands `xml:"cleanup-commands"`
	Comparators []struct {
		Type     string `xml:"type"`
		Expected string `xml:"expected-output"`
	} `xml:"comparators>comparator"`
}

type specCommands struct {
	List []struct {
		XMLName xml.Name
		Line    string `xml:",chardata"`
	} `xml:",any"`
}

// A spec runs cases. They own the whole cluster.
type spec struct {
	fill *strings.Replacer
	data string
}

// run returns the output of the last command, and whether it is as expected.
func (s spec) run(t *testing.T, run shelltest.Shell, c specCase) (output string, ok bool) {
	for name, lines := range map[string]int{"data15bytes": 1, "data30bytes": 2, "data60bytes": 4, "data120bytes": 8, "data1k": 71} {
		shelltest.WriteFile(t, filepath.Join(s.data, name), strings.Repeat("12345678901234\n", lines))
	}
	os.Remove(filepath.Join(s.data, "file"))
	all := func(commands specCommands) (last shelltest.Result) {
		for _, command := range commands.List {
			step := shelltest.Step{User: shelltest.Superuser, Args: child.SplitArgs(s.fill.Replace(command.Line))}
			if command.XMLName.Local == "dfs-admin-command" {
				step.Tool = "dfsadmin"
			}
			last = run(step)
		}
		return last
	}
	result := all(c.Commands)
	all(c.Cleanup)
	output, ok = result.Stdout+result.Stderr, true
	for _, comparator := range c.Comparators {
		switch want := s.fill.Replace(comparator.Expected); comparator.Type {
		case "ExactComparator":
			ok = ok && output == want
		case "SubstringComparator":
			ok = ok && strings.Contains(output, want)
		case "TokenComparator":
			ok = ok && !slices.ContainsFunc(strings.Split(want, ","), func(token string) bool { return !strings.Contains(output, token) })
		case "RegexpAcrossOutputComparator":
			ok = ok && regexp.MustCompile(want).MatchString(output)
		default:
			ok = ok && slices.ContainsFunc(strings.Split(output, "\n"), regexp.MustCompile("^(?:"+want+")$").MatchString)
		}
	}
	return output, ok
}

// notRun gives the reason for leaving out the cases whose commands match a pattern.
var notRun = []struct{ pattern, reason string }{
	{` -help `, "help is in our own words"},
	{`hdfs://file`, "it names a host outside the cluster"},
	{`-(finalizeUpgrade|metasave|refresh\w+|rollEdits|setBalancerBandwidth)\b`, "dfsadmin lacks the command"},
}

func testHDFSConf(t *testing.T, p pair) {
	text, err := os.ReadFile(shelltest.Shared(t, "public-files/naver-hadoop/cli/testHDFSConf.xml"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Cases []specCase `xml:"tests>test"`
	}
	if err := xml.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	s := spec{data: t.TempDir()}
	// The file misspells the NameNode in a few places.
	s.fill = strings.NewReplacer("NAMENODE", p.hdfs.URL(), "NAMNEODE", p.hdfs.URL(), "CLITEST_DATA", "file:"+s.data+"/", "USERNAME", shelltest.Superuser)
	ours := inProcess(t, p.hdfs.ConfDir)
	p.ours.Shell.Must(t, "-rm", "-r", "-skipTrash", "/user")
	tally := map[string]int{}
	for _, c := range file.Cases {
		tally[s.outcome(t, ours, p.hadoops.Shell, c)]++
	}
	for outcome, n := range tally {
		t.Logf("%3d: %s", n, outcome)
	}
}

func (s spec) outcome(t *testing.T, ours, hadoops shelltest.Shell, c specCase) string {
	for _, skip := range notRun {
		if regexp.MustCompile(skip.pattern).MatchString(fmt.Sprint(c.Commands, c.Cleanup)) {
			return "not run: " + skip.reason
		}
	}
	got, ok := s.run(t, ours, c)
	if ok {
		return "passed"
	}
	want, ok := s.run(t, hadoops, c)
	if clean := blanking(`\d\d:\d\d`, `(?s:^Usage: .*)`, `\((localhost|127\.0\.0\.1)\)`); ok || clean(got) != clean(want) {
		t.Errorf("%s: %v\ngot:\n%.600s\nHadoop 3.4 gives (passing: %v):\n%.600s", c.Description, c.Commands, got, ok, want)
	}
	return "Hadoop 3.4's shell fails it too, with the same output"
}

// inProcess spares thousands of commands the start of a process. It runs them as the superuser.
func inProcess(t *testing.T, confDir string) shelltest.Shell {
	settings := conf.New()
	if err := settings.LoadFile(filepath.Join(confDir, "core-site.xml")); err != nil {
		t.Fatal(err)
	}
	return func(step shelltest.Step) shelltest.Result {
		var stdout, stderr strings.Builder
		tool := shell.FS()
		if step.Tool == "dfsadmin" {
			tool = shell.DFSAdmin()
		}
		code := tool.Run(t.Context(), shell.Env{Stdin: strings.NewReader(step.Stdin), Stdout: &stdout, Stderr: &stderr, Settings: settings}, step.Args)
		return shelltest.Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: code}
	}
}
