package conf

import (
	"fmt"
	"os"
	"os/user"
	"runtime"
	"strings"
)

const (
	maxSubstitutions = 19       // in one value; Hadoop's limit
	maxExpansion     = 16 << 20 // bytes that variables may add to one value
)

// expand replaces ${variable} references from left to right. Like Hadoop, it stops at the first
// unbound variable, and leaves the whole value alone if a variable refers to itself.
func (c *Configuration) expand(raw string) (string, error) {
	value := raw
	for range maxSubstitutions + 1 {
		start, end, found := findReference(value)
		if !found {
			return value, nil
		}
		replacement, bound := c.variable(value[start+len("${") : end-len("}")])
		if !bound {
			return value, nil
		}
		if strings.Contains(replacement, value[start:end]) {
			return raw, nil
		}
		if len(value)+len(replacement) > len(raw)+maxExpansion {
			return "", fmt.Errorf("its variables expand to more than %d MiB", maxExpansion>>20)
		}
		value = value[:start] + replacement + value[end:]
	}
	return "", fmt.Errorf("it needs more than %d ${variable} substitutions; do its variables form a loop?", maxSubstitutions)
}

// findReference locates the first ${name} whose name is not empty and has no space or dollar sign.
// So of nested references, the inner one comes first.
func findReference(s string) (start, end int, found bool) {
	for {
		open := strings.Index(s[end:], "${")
		if open < 0 {
			return 0, 0, false
		}
		start = end + open
		length := strings.IndexAny(s[start+len("${"):], "}$ ")
		if length < 0 {
			return 0, 0, false
		}
		end = start + len("${") + length
		if length > 0 && s[end] == '}' {
			return start, end + 1, true
		}
	}
}

func (c *Configuration) variable(name string) (value string, bound bool) {
	if expression, ok := strings.CutPrefix(name, "env."); ok {
		value, bound = environmentVariable(expression)
	} else {
		value = systemProperty(name)
		bound = value != ""
	}
	if !bound {
		value, bound = c.raw(name)
	}
	if !bound {
		value = hadoopDefault(currentName(name))
		bound = value != ""
	}
	return value, bound
}

// environmentVariable evaluates NAME, NAME-fallback (if unset) and NAME:-fallback (if unset or empty).
func environmentVariable(expression string) (string, bool) {
	name, fallback, hasFallback := strings.Cut(expression, "-")
	if !hasFallback {
		return os.LookupEnv(name)
	}
	name, evenIfEmpty := strings.CutSuffix(name, ":")
	if value, set := os.LookupEnv(name); set && (value != "" || !evenIfEmpty) {
		return value, true
	}
	return fallback, true
}

// systemProperty stands in for the JVM's properties that make sense without one. It returns "" for
// any other name, and where the system cannot tell.
func systemProperty(name string) string {
	switch name {
	case "user.name", "user.home":
		account, err := user.Current()
		if err != nil {
			return ""
		}
		if name == "user.home" {
			return account.HomeDir
		}
		return account.Username[strings.LastIndexByte(account.Username, '\\')+1:] // without a Windows domain
	case "user.dir":
		dir, _ := os.Getwd()
		return dir
	case "java.io.tmpdir":
		return os.TempDir()
	case "hadoop.home.dir":
		return os.Getenv("HADOOP_HOME")
	case "file.separator":
		return string(os.PathSeparator)
	case "path.separator":
		return string(os.PathListSeparator)
	case "line.separator":
		if runtime.GOOS == "windows" {
			return "\r\n"
		}
		return "\n"
	case "os.name":
		return map[string]string{"linux": "Linux", "darwin": "Mac OS X", "windows": "Windows"}[runtime.GOOS]
	}
	return ""
}

// hadoopDefault has the entries of Hadoop's *-default.xml files that site files use as variables.
func hadoopDefault(key string) string {
	switch key {
	case "hadoop.tmp.dir":
		return "/tmp/hadoop-${user.name}"
	case "fs.defaultFS":
		return "file:///"
	case "yarn.resourcemanager.hostname", "yarn.nodemanager.hostname", "yarn.timeline-service.hostname":
		return "0.0.0.0"
	case "yarn.app.mapreduce.am.staging-dir":
		return "/tmp/hadoop-yarn/staging"
	}
	return ""
}
