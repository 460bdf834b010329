package conf

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const testdata = "../testdata/conf/"

func goldenLines(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile(testdata + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func percentEscape(s string) string {
	var escaped []byte
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '%' {
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		} else {
			escaped = append(escaped, b)
		}
	}
	return string(escaped)
}

// describe gives the lines of interop/conf/java/Describe.java.
func describe(path string) (lines []string) {
	c := New()
	if err := c.LoadFile(path); err != nil {
		return []string{filepath.Base(path) + "\t!"}
	}
	for key, raw := range c.All() {
		fields := []string{filepath.Base(path), percentEscape(key), percentEscape(raw)}
		for _, getter := range []func(*Reader) string{
			func(r *Reader) string { return percentEscape(r.String(key, "")) },
			func(r *Reader) string { return strconv.Itoa(r.Int(key, 0)) },
			func(r *Reader) string { return strconv.FormatInt(r.Int64(key, 0), 10) },
			func(r *Reader) string { return strconv.FormatInt(r.Bytes(key, 0), 10) },
			func(r *Reader) string {
				if f := r.Float(key, 0); !math.IsNaN(f) {
					return strconv.FormatUint(math.Float64bits(f), 16)
				}
				return "7ff8000000000000"
			},
			func(r *Reader) string {
				if r.Bool(key, true) != r.Bool(key, false) {
					return "!"
				}
				return strconv.FormatBool(r.Bool(key, true))
			},
			func(r *Reader) string { return strconv.FormatInt(int64(r.Duration(key, 0, time.Nanosecond)), 10) },
			func(r *Reader) string { return percentEscape(strings.Join(r.Strings(key), "|")) },
		} {
			r := c.Reader()
			field := getter(r)
			if r.Err() != nil {
				field = "!"
			}
			fields = append(fields, field)
		}
		lines = append(lines, strings.Join(fields, "\t"))
	}
	return lines
}

func checkSameLines(t *testing.T, ours, java []string) {
	t.Helper()
	for _, line := range ours {
		if !slices.Contains(java, line) {
			t.Errorf("only ours: %s", line)
		}
	}
	for _, line := range java {
		if !slices.Contains(ours, line) {
			t.Errorf("only Java: %s", line)
		}
	}
}

func TestFilesReadAsInJava(t *testing.T) {
	t.Setenv("GOHADOOP_TEST_SET", "set")
	t.Setenv("GOHADOOP_TEST_EMPTY", "")
	paths, err := filepath.Glob(testdata + "*/*.xml")
	if err != nil {
		t.Fatal(err)
	}
	var ours []string
	for _, path := range paths {
		ours = append(ours, describe(path)...)
	}
	checkSameLines(t, ours, goldenLines(t, "described.tsv"))
}

func TestOldNamesAreHadoops(t *testing.T) {
	var ours []string
	for _, r := range &renamed {
		ours = append(ours, r.old+"\t"+currentName(r.old))
		if !slices.Contains(OldNames(r.current), r.old) {
			t.Errorf("OldNames(%q) lacks %q", r.current, r.old)
		}
	}
	checkSameLines(t, ours, goldenLines(t, "old-names.tsv"))
}
