package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

// ErrNotFound is matched by the error for a program that is nowhere.
var ErrNotFound = errors.New("was not found in the working directory or on PATH")

// Find returns the absolute path of a program, which is looked for in each of dirs
// and then on PATH.
func Find(program string, dirs ...string) (string, error) {
	failure := fmt.Errorf("%s %w", program, ErrNotFound)
	for _, dir := range dirs {
		if filepath.IsAbs(program) {
			dir = ""
		}
		local, err := filepath.Abs(filepath.Join(dir, program))
		if err != nil {
			return "", err
		}
		if path, err := exec.LookPath(local); err == nil {
			return path, nil
		}
		if info, err := os.Stat(local); err == nil && info.Mode().IsRegular() {
			failure = fmt.Errorf("%s is not executable: run chmod +x on it, name its interpreter first, or ship it with -files", program)
		}
	}
	if filepath.Base(program) == program {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", failure
}

// Interpret returns what to start for the program at path. Like Java, it gives a
// script that has no #! line to the shell. It explains a #! line that the kernel
// would only report as a missing file.
func Interpret(path string, args []string) (string, []string, error) {
	file, err := os.Open(path)
	if err != nil || runtime.GOOS == "windows" {
		_ = file.Close()
		return path, args, nil // A binary need not be readable.
	}
	defer file.Close()
	buffer := make([]byte, 256)
	n, _ := io.ReadFull(file, buffer)
	head := string(buffer[:n])
	line, _, _ := strings.Cut(head, "\n")
	switch interpreter, isScript := strings.CutPrefix(line, "#!"); {
	case strings.HasPrefix(line, "\ufeff#!"):
		err = errors.New("starts with a byte order mark, which hides its #! line: save it as UTF-8 without one")
	case isScript && strings.HasSuffix(line, "\r"):
		err = errors.New("has Windows line ends (CRLF), which break its #! line: save it with LF")
	case isScript:
		if words := strings.Fields(interpreter); len(words) > 0 && filepath.IsAbs(words[0]) {
			if _, statErr := os.Stat(words[0]); statErr != nil {
				err = fmt.Errorf("needs the interpreter %s, which this machine lacks", words[0])
			}
		}
	case !strings.Contains(head, "\x00"):
		return "/bin/sh", append([]string{"sh", path}, args[1:]...), nil
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s %w", args[0], err)
	}
	return path, args, nil
}
