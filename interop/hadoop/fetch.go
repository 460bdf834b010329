package hadoop

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const copyDependencies = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"

// Fetch puts the version's jars into the cache with Maven, and JDK 8 with micromamba if it
// needs one. It skips what is there already. Progress goes to log.
func (v Version) Fetch(ctx context.Context, log io.Writer) error {
	in, err := v.locate()
	if err != nil {
		return err
	}
	if !in.hasJDK() && in.javaHome == in.cachedJDK() {
		fmt.Fprintf(log, "Fetching JDK %d\n", v.JDK)
		create := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet",
			"--prefix", in.javaHome, "--channel", "conda-forge", "openjdk="+strconv.Itoa(v.JDK))
		if _, err := Output(create); err != nil {
			return fmt.Errorf("install micromamba, or set %s to a JDK's folder: %w", v.jdkVariable(), err)
		}
	}
	if err := in.checkJDK(ctx); err != nil {
		return err
	}
	if in.hasJars() {
		return nil
	}
	fmt.Fprintf(log, "Fetching Hadoop %s\n", v.Release)
	return in.fetchJars(ctx)
}

func (in install) checkJDK(ctx context.Context) error {
	want := "javac " + strconv.Itoa(in.JDK)
	if in.JDK == 8 {
		want = "javac 1.8"
	}
	out, err := in.tool(ctx, "javac", "-version").CombinedOutput()
	if err != nil {
		return fmt.Errorf("set %s to the folder of a JDK %d: %w", in.jdkVariable(), in.JDK, err)
	}
	if !strings.Contains(string(out), want) {
		return fmt.Errorf("%s has %s: set %s to the folder of a JDK %d",
			in.javaHome, strings.TrimSpace(string(out)), in.jdkVariable(), in.JDK)
	}
	return nil
}

// fetchJars fills a temporary folder and renames it, so that an interrupted fetch leaves
// nothing that looks complete.
func (in install) fetchJars(ctx context.Context) error {
	tmp, err := tempDirIn(in.cache)
	if err != nil {
		return err
	}
	defer os.RemoveAll(tmp)
	for name, content := range installFiles() {
		if err := os.WriteFile(filepath.Join(tmp, name), content, 0o644); err != nil {
			return err
		}
	}
	mvn := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", "-Phadoop"+strconv.Itoa(in.Major),
		"-Dhadoop.version="+in.Release, "-DoutputDirectory=lib", "-DexcludeScope=system", copyDependencies)
	mvn.Dir = tmp
	// Hadoop 2 depends on tools.jar, which Maven looks for in the JDK that it runs on.
	mvn.Env = append(os.Environ(), "JAVA_HOME="+in.javaHome)
	if out, err := mvn.CombinedOutput(); err != nil {
		return fmt.Errorf("fetch Hadoop %s with Maven: %w\n%s", in.Release, err, out)
	}
	if err := os.RemoveAll(in.dir()); err != nil {
		return err
	}
	return os.Rename(tmp, in.dir())
}

func tempDirIn(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "partial-")
}
