package conf

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func propertyXML(key, value string) string {
	return fmt.Sprintf("<property><name>%s</name><value>%s</value></property>", key, value)
}

// writeFile writes a settings file round body, and returns its path.
func writeFile(t *testing.T, dir, name, body string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("<configuration>"+body+"</configuration>"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v; want one with %q", err, want)
	}
}

func TestErrorsNameFileAndLine(t *testing.T) {
	for name, want := range map[string]string{
		"ampersand.xml":       "2: a bare & must be written as &amp;",
		"cut.xml":             "3: unexpected EOF",
		"empty.xml":           "1: no <configuration> element",
		"encoding.xml":        `1: unknown encoding "klingon"`,
		"entity.xml":          "2: the entity &nbsp; is not declared",
		"includes-bad.xml":    "2: " + filepath.Join(testdata, "bad/mismatched.xml") + ":3:",
		"mismatched.xml":      "3: element <name> closed by </value>",
		"missing-include.xml": "2: the included file missing.xml does not exist",
		"not-utf-8.xml":       "2: invalid UTF-8",
		"properties.xml":      "2: text outside",
		"two-roots.xml":       "3: <configuration> stands after the end",
	} {
		c := New()
		err := c.LoadFile(testdata + "bad/" + name)
		checkError(t, err, name+":"+want)
		if errors.Is(err, fs.ErrNotExist) || len(c.settings) > 0 {
			t.Errorf("%s: %v left %v", name, err, c.settings)
		}
	}
}

func TestLimits(t *testing.T) {
	dir := t.TempDir()
	checkError(t, New().LoadFile(writeFile(t, dir, "self.xml", `<include href="self.xml"/>`)), "include itself")
	checkError(t, New().LoadFile(writeFile(t, dir, "deep.xml", strings.Repeat("<a>", 200))), "nest more than 100 deep")

	for level := range 5 {
		writeFile(t, dir, fmt.Sprint(level), strings.Repeat(fmt.Sprintf(`<include href="%d"><fallback/></include>`, level+1), 30))
	}
	checkError(t, New().LoadFile(filepath.Join(dir, "0")), "more than 1000 includes")

	entities := `<!ENTITY e0 "` + strings.Repeat("x", 1000) + `"><!ENTITY loop "&loop;"><!ENTITY file SYSTEM "self.xml">`
	for i := range 9 {
		entities += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for name, want := range map[string]string{"e9": "more than 64 MiB", "loop": "nest more than 16 deep", "file": "use xi:include"} {
		checkError(t, New().ReadXML(strings.NewReader("<!DOCTYPE c ["+entities+"]><c>&"+name+";</c>")), want)
	}

	c := New()
	c.Set("large", strings.Repeat("x", 1<<20))
	c.Set("larger", strings.Repeat("${large}", 18))
	_, _, err := c.Lookup("larger")
	checkError(t, err, "setting larger: its variables expand to more than 16 MiB")
}

func TestIncludeByURL(t *testing.T) {
	dir := t.TempDir()
	part := "/" + strings.TrimPrefix(filepath.ToSlash(writeFile(t, dir, "part.xml", propertyXML("a", "1"))), "/")
	c := New()
	if err := c.ReadXML(strings.NewReader(`<include href="file://` + part + `"/>`)); err != nil || !c.Reader().Has("a") {
		t.Errorf("got %v, %v", c.settings, err)
	}
	checkError(t, c.ReadXML(strings.NewReader(`<include href="jar:file:/a.jar!/b.xml"/>`)), "only local files")
}

// Java refuses these two, though it writes the second itself.
func TestForgivenFaults(t *testing.T) {
	c := New()
	err := c.ReadXML(strings.NewReader("\n <?xml version=\"1.0\"?><configuration>" + propertyXML("a", "&#1;") + "</configuration>"))
	if got := c.Reader().String("a", ""); err != nil || got != "\x01" {
		t.Errorf("got %q, %v", got, err)
	}
}

func checkRoundTrip(t *testing.T, c *Configuration) {
	t.Helper()
	var xml bytes.Buffer
	if err := c.WriteXML(&xml); err != nil {
		t.Fatal(err)
	}
	written, read := xml.String(), New()
	if err := read.ReadXML(&xml); err != nil || !maps.Equal(maps.Collect(read.All()), maps.Collect(c.All())) {
		t.Fatalf("%s was read as %v, %v", written, read.settings, err)
	}
	for key := range c.All() {
		if read.settings[key].final != c.settings[key].final {
			t.Errorf("%s: final was not kept", key)
		}
	}
}

func FuzzWriteXML(f *testing.F) {
	for _, s := range []string{"", " ", "\r\n", "\x00\x01\t", "\xff\xed\xa0\x80", "&amp;<]]>\"'", "\u0085\u2028\ufffd\uffff🌧", "${a}"} {
		f.Add("key", s)
		f.Add("a"+s+"b", "")
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		c := New()
		c.Set(key, value)
		checkRoundTrip(t, c)
	})
}

func FuzzReadXML(f *testing.F) {
	paths, _ := filepath.Glob(testdata + "*/*.xml")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := toUTF8(data); bytes.Contains(text, []byte("href")) {
			return // made-up paths must not be opened
		}
		c := New()
		if c.ReadXML(bytes.NewReader(data)) != nil {
			return
		}
		checkRoundTrip(t, c)
		for key, raw := range c.All() {
			if value, ok, err := c.Lookup(key); !ok || !strings.Contains(raw, "${") && (err != nil || value != raw) {
				t.Errorf("%q: %q expands to %q, %v", key, raw, value, err)
			}
		}
	})
}
