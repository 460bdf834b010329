//go:build interop

package shell_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the differential test's first seed")
	seeds     = flag.Uint64("seeds", 14, "how many sessions the differential test runs")
)

const stepsPerSession = 40

// A generator makes commands over so few names that they often meet.
type generator struct{ *rand.Rand }

func (g generator) one(choices ...string) string { return choices[g.IntN(len(choices))] }

// some returns each flag with a chance of one in three.
func (g generator) some(flags ...string) (chosen string) {
	for _, flag := range flags {
		if g.IntN(3) == 0 {
			chosen += " " + flag
		}
	}
	return chosen + " "
}

func (g generator) name() string {
	return g.one("t", "t/sub", "t/sub/deep", "t/a.txt", "t/B.log", "t/empty", "t/sub/c.txt", "long", "x", "x/y", "x/t", "t/x", "x/a.txt", "数 %20#", "t/数 %20#")
}

func (g generator) path() string {
	return `"` + g.one("", "", "", "", "hdfs://@NN@", "hdfs://") + "@D@/" + g.name() + g.one("", "", "", "", "", "", "/", "/.") + `" `
}

func (g generator) pattern() string {
	if g.IntN(4) > 0 {
		return g.path()
	}
	return "@D@/" + g.one("*", "t/*", "*/*", "t/*.{txt,log}", "{t/sub,x}/*", "?", "[s-x]/[!a]*", "*/sub", "none*") + " "
}

func (g generator) patterns() string {
	return g.pattern() + strings.Repeat(g.pattern(), g.IntN(4)/3) + strings.Repeat(g.pattern(), g.IntN(6)/5)
}

// command leaves out only what docs/shell.md lists as different.
func (g generator) command() string {
	commands := []func() string{
		func() string { return "-ls" + g.some("-R", "-d", "-C", "-h", "-S", "-r") + g.patterns() },
		func() string { return "-mkdir" + g.some("-p") + g.path() + g.path() },
		func() string {
			return "-put -t 1" + g.some("-f") + g.one("@L@/t/a.txt ", "@L@/long ", "@L@/t/sub/deep ") + g.pattern()
		},
		func() string { return "-put" + g.some("-f") + "- " + g.path() },
		func() string {
			return "-get" + g.some("-f") + g.patterns() + g.one("@L@/out", "@L@/t/x", "@L@/t/B.log", "@L@")
		},
		func() string { return "-getmerge" + g.some("-nl", "-skip-empty-file") + g.path() + "@L@/merged" },
		func() string { return "-cp" + g.some("-f") + g.patterns() + g.pattern() },
		func() string { return "-cp" + g.some("-f", "-ppx") + g.path() + g.path() },
		func() string { return "-mv " + g.patterns() + g.pattern() },
		func() string { return "-rm" + g.some("-r", "-f", "-skipTrash") + g.patterns() },
		func() string { return "-rmdir " + g.patterns() },
		func() string {
			return g.one("-cat ", "-text ", "-checksum ", "-touchz ", "-touch ", "-touch -c ") + g.patterns()
		},
		func() string { return g.one("-head ", "-tail ") + g.path() },
		func() string { return "-du" + g.some("-s", "-h", "-v") + g.patterns() },
		func() string { return "-count" + g.some("-q", "-h", "-v", "-u") + g.patterns() },
		func() string { return "-stat %n:%F:%b:%r:%a:%u:%g " + g.patterns() },
		func() string { return "-test " + g.one("-e ", "-d ", "-f ", "-s ", "-z ", "-r ", "-w ") + g.pattern() },
		func() string {
			return "-find " + g.patterns() + g.one("", "-name *.txt", "-iname b*", "-name ? -print0")
		},
		func() string {
			return "-chmod" + g.some("-R") + g.one("700 ", "1777 ", "go-r ", "a+rwX ", "o=rx,u+x ") + g.patterns()
		},
		func() string {
			return "-chown" + g.some("-R") + g.one("alice ", "alice:staff ", ":a-longer-group ") + g.patterns()
		},
		func() string { return "-setrep " + g.one("1 ", "2 ") + g.patterns() },
		func() string { return "-truncate 0 " + g.patterns() },
		func() string {
			return "-setfacl" + g.some("-R") + g.one("-m user:alice:rwx ", "-m default:user:bob:r-x ", "-x user:alice ", "-k ") + g.pattern()
		},
		func() string { return "-getfacl" + g.some("-R") + g.pattern() },
		func() string {
			return "-setfattr " + g.one("-n user.a -v 1 ", "-n user.b ", "-x user.a ") + g.pattern()
		},
		func() string { return "-getfattr -d" + g.some("-R", "-e hex") + g.pattern() },
	}
	command := commands[g.IntN(len(commands))]()
	if strings.HasPrefix(command, "-getmerge") { // Hadoop's empties its target when a read is refused.
		return command
	}
	return g.one("", "", "", "alice: ") + command
}

func testDifferential(t *testing.T, p pair) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			g := generator{rand.New(rand.NewPCG(seed, 0))}
			lines := []string{"-chmod 777 @D@", "-put @L@/t @L@/long @D@"}
			for range stepsPerSession {
				lines = append(lines, g.command())
			}
			// These show the trees that the two are left with.
			lines = append(lines, "-ls -R @D@", "-getfacl -R @D@", "-getfattr -R -d @D@", "-cat @D@/* @D@/*/* @D@/*/*/* @D@/*/*/*/*")
			c := shelltest.Case{Files: localFiles}
			for i, line := range lines {
				step := parseStep(line)
				step.Stdin = fmt.Sprintln("step", i)
				c.Steps = append(c.Steps, step)
			}
			p.ours.Check(t, p.hadoops.Record(t, c))
		})
	}
}
