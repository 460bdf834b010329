// Package keyfield is Hadoop's KeyFieldBasedPartitioner and KeyFieldBasedComparator,
// which pick parts of a key with options like those of sort(1).
package keyfield

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/javastring"
)

// A Selection is a list of parts of a key. It is safe for concurrent use.
type Selection struct {
	separator string
	parts     []part
	// Warnings describe options that do not do what they seem to.
	Warnings []string
}

// A part is one -k option. Fields and characters count from 1. A lastField of 0
// is the end of the key, and a lastChar of 0 is the end of the field.
type part struct {
	firstField, firstChar int
	lastField, lastChar   int
	numeric, reverse      bool
}

var partSyntax = regexp.MustCompile(`^(\d{1,9})(?:\.(\d{1,9}))?[nr]*(?:,(\d{1,9})(?:\.(\d{1,9}))?[nr]*)?$`)

// Parse reads -n, -r, -nr and -k FIELD[.CHAR][nr][,FIELD[.CHAR][nr]].
func Parse(options, separator string) (*Selection, error) {
	if separator == "" {
		return nil, errors.New("the separator of key fields is empty")
	}
	s := &Selection{separator: separator}
	whole := part{firstField: 1, firstChar: 1}
	for words := strings.Fields(options); len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case word == "-n" || word == "-r" || word == "-nr":
			whole.numeric = whole.numeric || word != "-r"
			whole.reverse = whole.reverse || word != "-n"
		case strings.HasPrefix(word, "-k"):
			if word == "-k" && len(words) > 1 {
				words = words[1:]
				word += words[0]
			}
			p, err := parsePart(word[2:])
			if err != nil {
				return nil, err
			}
			s.parts = append(s.parts, p)
		default:
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s is ignored, as in Hadoop, which knows only -k, -n, -r and -nr", word))
		}
	}
	misplaces := false
	for i := range s.parts {
		p := &s.parts[i]
		if !p.numeric && !p.reverse {
			p.numeric, p.reverse = whole.numeric, whole.reverse
		}
		misplaces = misplaces || len(separator) > 1 && max(p.firstField, p.lastField) > 1
	}
	if misplaces {
		s.Warnings = append(s.Warnings, "as in Hadoop, a separator of several bytes misplaces the fields after the first")
	}
	if len(s.parts) == 0 && options != "" {
		s.parts = []part{whole}
	}
	return s, nil
}

func parsePart(text string) (part, error) {
	match := partSyntax.FindStringSubmatch(text)
	number := func(i, otherwise int) int {
		if n, err := strconv.Atoi(match[i]); err == nil {
			return n
		}
		return otherwise
	}
	if match == nil || number(1, 1) == 0 || number(2, 1) == 0 {
		return part{}, fmt.Errorf("-k%s is not of the form -kFIELD[.CHAR][nr][,FIELD[.CHAR][nr]], counting from 1", text)
	}
	return part{
		firstField: number(1, 1), firstChar: number(2, 1), lastField: number(3, 0), lastChar: number(4, 0),
		numeric: strings.Contains(text, "n"), reverse: strings.Contains(text, "r"),
	}, nil
}

// IsEmpty reports whether there were no options.
func (s *Selection) IsEmpty() bool { return len(s.parts) == 0 }

// field finds the nth field. As in Hadoop, the search goes on one byte after the
// start of a separator, while the offsets count all of it.
func (s *Selection) field(key string, n int) (start, length int, ok bool) {
	for {
		if length = strings.Index(key, s.separator); length < 0 {
			return start, len(key), n == 1
		}
		if n--; n == 0 {
			return start, length, true
		}
		start, key = start+length+len(s.separator), key[length+1:]
	}
}

// locate finds a part, which the key may lack. If it does not, start < len(key).
func (s *Selection) locate(key string, p *part) (start, end int, ok bool) {
	at, length, ok := s.field(key, p.firstField)
	if start = at + p.firstChar - 1; !ok || start >= len(key) {
		return 0, 0, false
	}
	if p.lastField != p.firstField {
		at, length, ok = s.field(key, p.lastField)
	}
	if p.lastChar > 0 {
		length = p.lastChar
	}
	if !ok {
		return start, len(key), true
	}
	return start, max(start, min(at+length, len(key))), true
}

// Hash returns what the partitioner takes modulo the number of reducers.
func (s *Selection) Hash(key string) (h int32) {
	if s.IsEmpty() {
		return javastring.Hash(key)
	}
	key = javastring.Valid(key)
	for i := range s.parts {
		start, end, _ := s.locate(key, &s.parts[i])
		for at := start; at < end; at++ {
			h = 31*h + int32(int8(key[at]))
		}
	}
	return h
}
