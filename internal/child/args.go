package child

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// SplitArgs cuts a command line as Hadoop Streaming does. There is no shell: only
// spaces separate, quotes group but also end an argument, nothing escapes, and
// empty arguments vanish.
func SplitArgs(line string) []string {
	var quote rune
	return strings.FieldsFunc(line, func(r rune) bool {
		switch {
		case quote != 0 && r != quote:
			return false
		case quote != 0:
			quote = 0
			return true
		case r == '\'' || r == '"':
			quote = r
			return true
		}
		return r == ' '
	})
}

// Find returns the absolute path of a program, which is looked for in dir first
// and then on PATH.
func Find(program, dir string) (string, error) {
	local := program
	if !filepath.IsAbs(program) {
		var err error
		if local, err = filepath.Abs(filepath.Join(dir, program)); err != nil {
			return "", err
		}
	}
	if path, err := exec.LookPath(local); err == nil {
		return path, nil
	}
	if filepath.Base(program) == program {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	if info, err := os.Stat(local); err == nil && info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not executable: run chmod +x on it, or name its interpreter first", program)
	}
	return "", errors.New(program + " was not found in the working directory or on PATH")
}
