package conf

import (
	"slices"
	"strings"
)

type rename struct{ old, current string }

// OldNames returns the deprecated spellings of a current key, such as mapred.reduce.tasks for
// mapreduce.job.reduces. Most keys have none.
func OldNames(key string) []string {
	var names []string
	for _, r := range &renamed {
		if r.current == key {
			names = append(names, r.old)
		}
	}
	return names
}

// currentName returns the name that a key is stored under.
func currentName(key string) string {
	key = trim(key)
	i, found := slices.BinarySearchFunc(renamed[:], key, func(r rename, key string) int {
		return strings.Compare(r.old, key)
	})
	if found {
		return renamed[i].current
	}
	return key
}
