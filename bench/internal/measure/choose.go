package measure

import (
	"fmt"
	"regexp"
	"strings"
)

// Choose returns the names that a regular expression matches as a whole. None is an error.
func Choose(pattern string, names []string) (map[string]bool, error) {
	wanted, err := regexp.Compile("^(" + pattern + ")$")
	if err != nil {
		return nil, err
	}
	chosen := make(map[string]bool)
	for _, name := range names {
		if wanted.MatchString(name) {
			chosen[name] = true
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q matches none of %s", pattern, strings.Join(names, ", "))
	}
	return chosen, nil
}
