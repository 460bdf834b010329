// Package hadoop runs real Hadoop for the interop tests and the benchmarks.
//
// The jars and JDK 8 live in a cache folder that `go run ./interop/fetch` fills.
// interop/README.md shows how a test uses them.
package hadoop

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// A Version is a Hadoop release and the JDK that it runs on.
type Version struct {
	Major   int    // 2 or 3
	Release string // such as "3.4.2"
	JDK     int    // 8 or 17
}

// The releases that gohadoop is tested against.
var (
	V2 = Version{Major: 2, Release: "2.6.5", JDK: 8}
	V3 = Version{Major: 3, Release: "3.4.2", JDK: 17}

	// Versions lists them, oldest first.
	Versions = []Version{V2, V3}
)

var (
	//go:embed pom.xml
	pom []byte
	//go:embed log4j.properties
	log4j []byte
)

// CacheDir returns the folder that holds the fetched Hadoop, compiled classes and
// benchmark inputs: $GOHADOOP_CACHE, or else gohadoop in the user's cache folder.
func CacheDir() (string, error) {
	if dir := os.Getenv("GOHADOOP_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set GOHADOOP_CACHE", err)
	}
	return filepath.Join(dir, "gohadoop"), nil
}

// An install is the place of one version's files, whether or not they are there yet.
type install struct {
	Version
	cache    string
	javaHome string
}

func (v Version) locate() (install, error) {
	cache, err := CacheDir()
	if err != nil {
		return install{}, err
	}
	in := install{Version: v, cache: cache, javaHome: os.Getenv(v.jdkVariable())}
	switch {
	case in.javaHome != "":
	case v.JDK == 8:
		in.javaHome = in.cachedJDK()
	default:
		javac, err := exec.LookPath("javac")
		if err == nil {
			javac, err = filepath.EvalSymlinks(javac)
		}
		if err != nil {
			return install{}, fmt.Errorf("install JDK %d, or set %s to its folder: %w", v.JDK, v.jdkVariable(), err)
		}
		in.javaHome = filepath.Dir(filepath.Dir(javac))
	}
	return in, nil
}

func (v Version) jdkVariable() string { return "GOHADOOP_JDK" + strconv.Itoa(v.JDK) }

func (in install) cachedJDK() string { return filepath.Join(in.cache, "jdk"+strconv.Itoa(in.JDK)) }

func (in install) dir() string { return filepath.Join(in.cache, "hadoop-"+in.Release) }

func (in install) tool(ctx context.Context, name string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, filepath.Join(in.javaHome, "bin", name), args...)
}

func (in install) hasJDK() bool {
	_, err := exec.LookPath(filepath.Join(in.javaHome, "bin", "javac"))
	return err == nil
}

// hasJars reports whether the jars were fetched with today's list of artifacts.
func (in install) hasJars() bool {
	for name, want := range installFiles() {
		if got, err := os.ReadFile(filepath.Join(in.dir(), name)); err != nil || !bytes.Equal(got, want) {
			return false
		}
	}
	return true
}

func installFiles() map[string][]byte {
	return map[string][]byte{
		"pom.xml":          pom,
		"log4j.properties": log4j,
		"core-site.xml":    []byte("<configuration/>\n"), // Hadoop's shell does not start without one
	}
}
