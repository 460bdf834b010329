package child

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/internal/lines"
)

// streams are our ends of a child's pipes.
type streams struct{ stdin, stdout, stderr *os.File }

// start starts cmd on three new pipes.
func start(cmd *exec.Cmd) (s streams, err error) {
	var theirs [3]*os.File
	defer func() {
		closeAll(theirs[:]...)
		if err != nil {
			closeAll(s.stdin, s.stdout, s.stderr)
		}
	}()
	if theirs[0], s.stdin, err = os.Pipe(); err != nil {
		return s, err
	}
	if s.stdout, theirs[1], err = os.Pipe(); err != nil {
		return s, err
	}
	if s.stderr, theirs[2], err = os.Pipe(); err != nil {
		return s, err
	}
	enlarge(theirs[0])
	enlarge(theirs[1])
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
	return s, cmd.Start()
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// lastWords is how long stderr is still read after a failure. It ends sooner
// unless a process that left the group holds it open.
const lastWords = time.Second

// abandon ends all waiting on the pipes.
func (s streams) abandon() {
	closeAll(s.stdin, s.stdout)
	_ = s.stderr.SetReadDeadline(time.Now().Add(lastWords))
}

const (
	tailLines     = 20
	tailLineBytes = 1000
)

// A tail is the last messages on a child's stderr.
type tail struct{ lines []string }

func (t *tail) read(stderr io.Reader, log func(line []byte) bool) {
	reader := lines.NewReader(stderr, nil, 16<<10)
	for line, ok := reader.Next(); ok; line, ok = reader.Next() {
		if log(line) {
			t.lines = append(t.lines[max(len(t.lines)-tailLines+1, 0):],
				strings.ToValidUTF8(string(line[:min(len(line), tailLineBytes)]), "\uFFFD"))
		}
	}
}
