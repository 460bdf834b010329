//go:build interop

// Package conf_test checks package conf against Hadoop's Configuration.
package conf_test

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

const testdata = "../../testdata/conf/"

// The tests of package conf check the golden files, so a Hadoop that agrees with those agrees with conf.
func TestGoldenFiles(t *testing.T) {
	t.Setenv("GOHADOOP_TEST_SET", "set")
	t.Setenv("GOHADOOP_TEST_EMPTY", "")
	files, err := filepath.Glob(testdata + "*/*.xml")
	if err != nil {
		t.Fatal(err)
	}
	jvm := hadoop.V3.Require(t).MustCompile(t, "java")
	hadoop.Golden(t, testdata+"described.tsv", jvm.MustRun(t, "Describe", files...))
	hadoop.Golden(t, testdata+"old-names.tsv", jvm.MustRun(t, "OldNames"))
}

func writeXML(t *testing.T, settings map[string]string) string {
	t.Helper()
	c := conf.New()
	for key, value := range settings {
		c.Set(key, value)
	}
	var xml bytes.Buffer
	if err := c.WriteXML(&xml); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "job.xml")
	if err := os.WriteFile(path, xml.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestJavaReadsWhatWeWrite(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		jvm = jvm.MustCompile(t, "java")
		settings := map[string]string{
			"crlf": "\r\n", "spaces": " \t a ", "markup": `<a b="c">&amp;]]>'`, "odd <key>": "${crlf}",
			"unicode": "北京🌧\u007f\u0085\u2028\ufffd",
		}
		if jvm.Version == hadoop.V3 {
			settings["empty"] = ""
		}
		for range 2 { // as XML 1.0, then as 1.1
			described := string(jvm.MustRun(t, "Describe", writeXML(t, settings)))
			if strings.Count(described, "\n") != len(settings) {
				t.Fatalf("Java read:\n%s", described)
			}
			for line := range strings.Lines(described) {
				fields := strings.Split(line, "\t")
				if got, err := url.PathUnescape(fields[2]); err != nil || got != settings[fields[1]] {
					t.Errorf("%s: Java read %q, want %q", fields[1], got, settings[fields[1]])
				}
			}
			settings["controls"] = "\x01\x0b\x1f"
		}
	})
}

func TestGenericOptions(t *testing.T) {
	site := writeXML(t, map[string]string{
		"a": "file", "b": "file", "fs.defaultFS": "hdfs://file",
		"system": "${user.name} ${user.home} ${user.dir} ${file.separator} ${os.name} ${hadoop.tmp.dir}",
	})
	keys := []string{
		"a", "b", "c", "system", "fs.defaultFS", "mapreduce.job.reduces", "mapreduce.framework.name",
		"yarn.resourcemanager.address", "tmpfiles", "tmparchives",
	}
	args := []string{
		"-D", "a=first", "-Da=x=y", "-D", "c=", "-fs", "file:///", "-conf", site, "-jt", "local", "-Dmapred.reduce.tasks=3",
		"-files", "conf_test.go#link,java/Text.java", "-archives", site, "in", "out",
	}
	c := conf.New()
	rest, err := c.ParseGenericOptions(args)
	if err != nil {
		t.Fatal(err)
	}
	var ours strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&ours, "%s=%s\n", key, c.Reader().String(key, "null"))
	}
	fmt.Fprintln(&ours, strings.Join(rest, " "))

	jvm, err := hadoop.V3.Open() // without a temporary folder, which would change hadoop.tmp.dir
	if err != nil {
		t.Fatal(err)
	}
	java := jvm.MustCompile(t, "java").MustRun(t, "Options", append([]string{strings.Join(keys, ",")}, args...)...)
	if string(java) != ours.String() {
		t.Errorf("Java:\n%s\nours:\n%s", java, &ours)
	}
}
