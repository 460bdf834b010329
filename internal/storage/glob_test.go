package storage

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
)

func newResolver(t testing.TB, settings ...string) *Resolver {
	t.Helper()
	c := conf.New()
	for i := 0; i < len(settings); i += 2 {
		c.Set(settings[i], settings[i+1])
	}
	r, err := NewResolver(c)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestGlob(t *testing.T) {
	// The working folder's own name must not be taken for a pattern.
	dir := filepath.Join(t.TempDir(), "[w]{o,rk}")
	for _, name := range []string{"a1", "a2", "b1", ".dot", "x*", "d/a1", "d/e/a2", "d-2/a1", "中文 %20#"} {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	r := newResolver(t)
	base, err := r.Resolve(".")
	if err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string][]string{
		"a?":            {"a1", "a2"},
		"*o*":           {".dot"},
		"[!a]1":         {"b1"},
		"[^b-z]1":       {"a1"},
		"{a,b,a}1":      {"a1", "b1"},
		"{d/{e/,},}a2":  {"a2", "d/e/a2"},
		"*/a1":          {"d-2/a1", "d/a1"},
		"d/e/../a*":     {"d/a1"},
		"d*/":           {"d", "d-2"},
		`x\*`:           {"x*"},
		"?? %20#":       {"中文 %20#"},
		"a1/*":          nil,
		"a1/below":      nil,
		"missing/*/a1*": nil,
	} {
		infos, err := r.Glob(t.Context(), pattern)
		var got []string
		for _, info := range infos {
			got = append(got, strings.TrimPrefix(info.Path.Name, base.Name+"/"))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("Glob(%q) = %q, %v; want %q", pattern, got, err, want)
		}
	}
	for _, pattern := range []string{"a[", "{a,b", `a\`, strings.Repeat("{a,b/}", 40)} {
		if _, err := r.Glob(t.Context(), pattern); err == nil || !strings.Contains(err.Error(), "Illegal file pattern") {
			t.Errorf("Glob(%q): %v; want an illegal pattern", pattern, err)
		}
	}
}

func TestResolve(t *testing.T) {
	r := newResolver(t, "fs.defaultFS", "s3a://bucket")
	for location, want := range map[string]string{"file:/a/../b": "/b", "file:///a%20#b": "/a%20#b", "FILE://localhost/a/": "/a"} {
		if got, err := r.Resolve(location); err != nil || got.Name != want {
			t.Errorf("Resolve(%q) = %q, %v; want %q", location, got.Name, err, want)
		}
	}
	for location, want := range map[string]string{"/a": "s3a://bucket", "gs://b/a": "gs://b", "file://tmp/a": "file:///tmp/a", "": "empty"} {
		if _, err := r.Resolve(location); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Resolve(%q): %v; want an error with %q", location, err, want)
		}
	}
}
