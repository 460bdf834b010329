package glob

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestMatch(t *testing.T) {
	for pattern, names := range map[string]struct{ yes, no string }{
		"*":          {".dot a\nb", ""},
		"?.txt":      {"a.txt 语.txt", "ab.txt aatxt"},
		"[!a-c]":     {"d !", "a c"},
		"[^a]":       {"b ^", "a"},
		`[a\-c]`:     {"a - c", "b"},
		"[*?]":       {"* ?", ". a"},
		"{a,b{c,}}x": {"ax bx bcx", "x abx"},
		"a,b}(+|$^*": {"a,b}(+|$^", "a"},
		`\*\d?`:      {"*dx", "a1x *1x"},
		`a\[1]`:      {"a[1]", "a1"},
	} {
		p, err := Compile(pattern)
		if err != nil {
			t.Fatal(err)
		}
		for name := range strings.SplitSeq(names.yes, " ") {
			if !p.Match(name) {
				t.Errorf("%q does not match %q", pattern, name)
			}
		}
		for name := range strings.FieldsSeq(names.no) {
			if p.Match(name) {
				t.Errorf("%q matches %q", pattern, name)
			}
		}
	}
}

func FuzzEscape(f *testing.F) {
	f.Add(`a*[b]{c,d}\?语`)
	f.Fuzz(func(t *testing.T, name string) {
		_, _ = Compile(name)
		pattern := Escape(name)
		if p, err := Compile(pattern); err != nil || !p.Match(name) || HasWildcard(pattern) {
			t.Errorf("%q does not spell %q: %v", pattern, name, err)
		}
		if p, err := Compile(pattern + "?"); utf8.ValidString(name) && (err != nil || !p.Match(name+"x") || p.Match(name)) {
			t.Errorf("%q? goes wrong on %q: %v", pattern, name, err)
		}
	})
}

func FuzzFlatten(f *testing.F) {
	f.Add(`a{b,c{d/,\}}}e},{}`)
	f.Fuzz(func(t *testing.T, pattern string) {
		alternatives, _ := flatten(pattern[:min(len(pattern), 200)])
		for _, alternative := range alternatives {
			if _, _, _, found := cutBraces(alternative); found {
				t.Errorf("%q gives %q, which still has a slash in braces", pattern, alternative)
			}
		}
	})
}
