// Package conf reads and writes Hadoop's settings as org.apache.hadoop.conf.Configuration does:
// XML files with xi:include and final, ${variable} references, old key names, and the generic
// command-line options.
//
// Hadoop's own *-default.xml files are not built in. Each getter of a [Reader] takes its default.
package conf

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

// A Configuration is a set of settings. Every method accepts a key's old names too.
//
// The zero value is empty and ready to use. Any number of goroutines may read a Configuration, as
// long as none changes it.
type Configuration struct {
	settings map[string]setting // by current name
	dir      string             // the settings folder, which in Java is on the class path
}

type setting struct {
	value    string
	hasValue bool // false for a key that a file only marked final
	final    bool // later files cannot change it
	explicit bool // given by Set, so that no file can change it
}

// New returns a Configuration with no settings.
func New() *Configuration { return &Configuration{} }

// FromEnvironment reads core-site.xml, hdfs-site.xml, mapred-site.xml and yarn-site.xml, where they
// exist, from $HADOOP_CONF_DIR or else $HADOOP_HOME/etc/hadoop. With neither variable the result is
// empty. A variable that names no folder is an error, since the job would otherwise run against the
// wrong file system.
func FromEnvironment() (*Configuration, error) {
	variable, below := "HADOOP_CONF_DIR", ""
	if os.Getenv(variable) == "" {
		variable, below = "HADOOP_HOME", "etc/hadoop"
	}
	root := os.Getenv(variable)
	if root == "" {
		return New(), nil
	}
	if info, err := os.Stat(root); err != nil {
		return nil, fmt.Errorf("%s: %w", variable, err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: %s is not a folder", variable, root)
	}
	c := &Configuration{dir: filepath.Join(root, below)}
	for _, name := range []string{"core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml"} {
		if err := c.LoadFile(filepath.Join(c.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return c, nil
}

// Set gives key a value. As in Hadoop, it overrides every file, loaded before or after, and even a
// setting marked final.
func (c *Configuration) Set(key, value string) {
	key = currentName(key)
	c.put(key, setting{value: value, hasValue: true, explicit: true, final: c.settings[key].final})
}

// Unset removes key's value.
func (c *Configuration) Unset(key string) {
	key = currentName(key)
	if c.settings[key].final {
		c.put(key, setting{final: true})
	} else {
		delete(c.settings, key)
	}
}

func (c *Configuration) put(key string, s setting) {
	if c.settings == nil {
		c.settings = make(map[string]setting)
	}
	c.settings[key] = s
}

// Clone returns a copy that can be changed on its own.
func (c *Configuration) Clone() *Configuration {
	return &Configuration{settings: maps.Clone(c.settings), dir: c.dir}
}

// Lookup returns key's value with its ${variable} references expanded, and whether key is set. It
// fails only if the expansion does not end, or grows too large.
func (c *Configuration) Lookup(key string) (value string, ok bool, err error) {
	raw, ok := c.raw(key)
	if !ok {
		return "", false, nil
	}
	if value, err = c.expand(raw); err != nil {
		return "", true, fmt.Errorf("setting %s: %w", key, err)
	}
	return value, true, nil
}

func (c *Configuration) raw(key string) (string, bool) {
	s := c.settings[currentName(key)]
	return s.value, s.hasValue
}

// All yields every setting under its current name, sorted by name, with its value not expanded.
func (c *Configuration) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for _, key := range slices.Sorted(maps.Keys(c.settings)) {
			if s := c.settings[key]; s.hasValue && !yield(key, s.value) {
				return
			}
		}
	}
}

// ParseGenericOptions applies Hadoop's generic options (-D, -conf, -fs, -jt, -files and -archives)
// and returns the other arguments, unknown options included. The options may stand anywhere before
// a "--", which is dropped. -D beats -conf, -fs and -jt wherever it stands. -files and -archives
// become the settings tmpfiles and tmparchives: lists of URIs. -libjars is refused.
func (c *Configuration) ParseGenericOptions(args []string) (rest []string, err error) {
	var generic options.Generic
	if rest, err = generic.Table().ParseKnown(args); err != nil {
		return nil, err
	}
	if err := generic.Apply(c); err != nil {
		return nil, err
	}
	return rest, nil
}

// trim is Java's String.trim, which drops control characters but not Unicode's other spaces.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return r <= ' ' })
}
