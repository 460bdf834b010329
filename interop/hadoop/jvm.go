package hadoop

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A JVM describes how to start Java with one Hadoop version on its classpath. It is a
// value: the With methods return a changed copy.
type JVM struct {
	install
	classpath []string
	tuning    []string
	flags     []string
}

// Open returns a JVM that starts quickly and logs only errors, or at the level that
// $GOHADOOP_JAVA_LOG names. It fails if the version has not been fetched.
func (v Version) Open() (JVM, error) {
	in, err := v.locate()
	if err != nil {
		return JVM{}, err
	}
	if !in.hasJDK() || !in.hasJars() {
		return JVM{}, fmt.Errorf("%s lacks Hadoop %s or its JDK, or is out of date: run `go run ./interop/fetch` at the top of the repository",
			in.cache, v.Release)
	}
	jvm := JVM{
		install: in,
		tuning:  []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"},
		flags: []string{
			"-XX:-UsePerfData",
			"-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
			"-Dfile.encoding=UTF-8",
			"-Duser.timezone=UTC",
			"-Djava.net.preferIPv4Stack=true",
			"-Dlog4j.configuration=file:" + filepath.ToSlash(filepath.Join(in.dir(), "log4j.properties")),
			"-Dgohadoop.log.level=" + cmp.Or(os.Getenv("GOHADOOP_JAVA_LOG"), "ERROR"),
		},
	}
	if v.JDK > 8 {
		// Guice, in YARN's web apps, defines classes by reflection.
		jvm.flags = append(jvm.flags, "--add-opens=java.base/java.lang=ALL-UNNAMED")
	}
	return jvm, nil
}

// JavaHome returns the JDK's folder.
func (j JVM) JavaHome() string { return j.javaHome }

// LibDir returns the folder that holds all of Hadoop's jars and their dependencies.
func (j JVM) LibDir() string { return filepath.Join(j.dir(), "lib") }

// Classpath returns the value of java's -cp flag.
func (j JVM) Classpath() string {
	all := append(slices.Clone(j.classpath), filepath.Join(j.LibDir(), "*"), j.dir())
	return strings.Join(all, string(os.PathListSeparator))
}

// WithClasspath adds folders or jars ahead of Hadoop's. Hadoop reads core-site.xml and its
// siblings from such a folder.
func (j JVM) WithClasspath(entries ...string) JVM {
	j.classpath = slices.Concat(entries, j.classpath)
	return j
}

// WithFlags adds flags for java, such as -Xmx1g or system properties.
func (j JVM) WithFlags(flags ...string) JVM {
	j.flags = slices.Concat(j.flags, flags)
	return j
}

// WithTempDir keeps Java's and Hadoop's temporary files in dir.
func (j JVM) WithTempDir(dir string) JVM {
	return j.WithFlags("-Djava.io.tmpdir="+dir, "-Dhadoop.tmp.dir="+dir)
}

// ForThroughput trades the quick start for top speed: the optimizing compiler, and the
// collector that costs the least CPU. Benchmarks use it.
func (j JVM) ForThroughput() JVM {
	j.tuning = []string{"-XX:+UseParallelGC"}
	return j
}

// Command returns a command that runs the main method of a class.
func (j JVM) Command(ctx context.Context, class string, args ...string) *exec.Cmd {
	cmd := j.tool(ctx, "java", slices.Concat(j.tuning, j.flags, []string{class}, args)...)
	// The locale decides how Java decodes arguments and file names. The classpath travels in
	// the environment to keep command lines, and so error messages, short.
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "JAVA_HOME="+j.javaHome, "CLASSPATH="+j.Classpath())
	return cmd
}

// Output runs cmd and returns its standard output. An error includes its standard error.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, &stderr)
	}
	return out, nil
}
