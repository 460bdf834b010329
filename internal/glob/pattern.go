// Package glob matches Hadoop's file patterns: *, ?, [a-z], [^a], [!a], {a,b/c}, and \ to
// escape. A * also matches names that start with a dot.
package glob

import (
	"fmt"
	"regexp"
	"strings"
)

// A SyntaxError reports a malformed pattern, in Hadoop's words.
type SyntaxError struct{ reason string }

func (e *SyntaxError) Error() string { return "Illegal file pattern: " + e.reason }

// A Pattern matches one element of a path.
type Pattern struct {
	literal  string
	wildcard *regexp.Regexp // nil if only literal matches
}

// Compile parses a pattern for one element of a path.
func Compile(element string) (Pattern, error) {
	var (
		expr           strings.Builder
		inClass, isAny bool
		groups         int
	)
	malformed := func(reason string, at int) (Pattern, error) {
		return Pattern{}, &SyntaxError{fmt.Sprintf("error parsing regexp: %s at pos %d: `%s`", reason, at, element)}
	}
	for i := 0; i < len(element); i++ {
		switch c := element[i]; {
		case c == '\\' && i+1 == len(element):
			return malformed("Missing escaped character", i+1)
		case c == '\\' && element[i+1] == '-':
			expr.WriteString(`\-`)
			i++
		case c == '\\':
			i++
			expr.WriteString(regexp.QuoteMeta(element[i : i+1]))
		case c == '[' && inClass:
			return malformed("Unclosed character class", i)
		case c == '[':
			inClass, isAny = true, true
			expr.WriteByte(c)
			if rest := element[i+1:]; strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^") {
				expr.WriteByte('^')
				i++
			}
		case c == ']':
			inClass = false
			expr.WriteByte(c)
		case inClass:
			expr.WriteString(regexp.QuoteMeta(element[i : i+1]))
		case c == '*':
			isAny = true
			expr.WriteString(".*")
		case c == '?':
			isAny = true
			expr.WriteByte('.')
		case c == '{':
			isAny = true
			groups++
			expr.WriteString("(?:")
		case c == ',' && groups > 0:
			expr.WriteByte('|')
		case c == '}' && groups > 0:
			groups--
			expr.WriteByte(')')
		default:
			expr.WriteString(regexp.QuoteMeta(element[i : i+1]))
		}
	}
	switch {
	case inClass:
		return malformed("Unclosed character class", len(element))
	case groups > 0:
		return malformed("Unclosed group", len(element))
	case !isAny:
		return Pattern{literal: Unescape(element)}, nil
	}
	wildcard, err := regexp.Compile(`(?s)\A` + expr.String() + `\z`)
	if err != nil {
		return Pattern{}, &SyntaxError{err.Error()}
	}
	return Pattern{wildcard: wildcard}, nil
}

// Match reports whether the whole of name fits the pattern.
func (p Pattern) Match(name string) bool {
	if p.wildcard == nil {
		return name == p.literal
	}
	return p.wildcard.MatchString(name)
}

// HasWildcard reports whether a pattern stands for anything but the one name that it spells.
func HasWildcard(pattern string) bool {
	for i := range unescaped(pattern) {
		if strings.IndexByte("*?[{", pattern[i]) >= 0 {
			return true
		}
	}
	return false
}

// Unescape returns the name that a pattern without wildcards spells.
func Unescape(pattern string) string {
	var name strings.Builder
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '\\' && i+1 < len(pattern) {
			i++
		}
		name.WriteByte(pattern[i])
	}
	return name.String()
}

// Escape returns the pattern that matches only name.
func Escape(name string) string {
	return strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `{`, `\{`).Replace(name)
}

// unescaped yields the index of each byte that neither escapes nor is escaped.
func unescaped(pattern string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < len(pattern); i++ {
			if pattern[i] == '\\' {
				i++
			} else if !yield(i) {
				return
			}
		}
	}
}
