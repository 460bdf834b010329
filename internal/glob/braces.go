package glob

import (
	"fmt"
	"strings"
)

// maxAlternatives bounds what the braces of one pattern expand to.
const maxAlternatives = 10000

// flatten multiplies out the braces that hold a slash, so that each result can be matched one
// element at a time.
func flatten(pattern string) ([]string, error) {
	var done []string
	for todo := []string{pattern}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		before, body, after, found := cutBraces(next)
		if !found {
			done = append(done, next)
			continue
		}
		for _, choice := range SplitList(body) {
			todo = append(todo, before+choice+after)
		}
		if len(done)+len(todo) > maxAlternatives {
			return nil, &SyntaxError{fmt.Sprintf("its braces give more than %d alternatives", maxAlternatives)}
		}
	}
	return done, nil
}

// cutBraces cuts a pattern round its first outermost pair of braces that holds a slash.
func cutBraces(pattern string) (before, body, after string, found bool) {
	open := -1
	for i, depth := range braceDepths(pattern) {
		switch {
		case open < 0 && depth == 1:
			open = i
		case open < 0 || depth > 0:
		case strings.Contains(pattern[open:i], "/"):
			return pattern[:open], pattern[open+1 : i], pattern[i+1:], true
		default:
			open = -1
		}
	}
	return pattern, "", "", false
}

// SplitList splits a list of patterns at the commas that are outside braces.
func SplitList(list string) []string {
	var items []string
	start := 0
	for i, depth := range braceDepths(list) {
		if depth == 0 && list[i] == ',' {
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// braceDepths yields the index of each byte that is not escaped, and how many braces are open
// after it.
func braceDepths(pattern string) func(yield func(index, depth int) bool) {
	return func(yield func(int, int) bool) {
		depth := 0
		for i := range unescaped(pattern) {
			switch pattern[i] {
			case '{':
				depth++
			case '}':
				depth = max(depth-1, 0)
			}
			if !yield(i, depth) {
				return
			}
		}
	}
}
