// Wordpipe is word count as a Hadoop Streaming mapper (`wordpipe map`) and reducer
// (`wordpipe reduce`). It allocates nothing for a record, so that a benchmark that runs it
// measures the framework.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
)

const bufferSize = 64 << 10

func main() {
	steps := map[string]func(io.Reader, *bufio.Writer) error{"map": emitWords, "reduce": sumCounts}
	if len(os.Args) != 2 || steps[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: wordpipe map|reduce")
		os.Exit(2)
	}
	out := bufio.NewWriterSize(os.Stdout, bufferSize)
	if err := errors.Join(steps[os.Args[1]](os.Stdin, out), out.Flush()); err != nil {
		fmt.Fprintln(os.Stderr, "wordpipe:", err)
		os.Exit(1)
	}
}

func emitWords(in io.Reader, out *bufio.Writer) error {
	lines := scanLines(in)
	for lines.Scan() {
		line, records, inWord := lines.Bytes(), out.AvailableBuffer(), false
		for _, c := range line {
			if c != ' ' && c != '\t' && c != '\f' {
				records, inWord = append(records, c), true
			} else if inWord {
				records, inWord = append(records, "\t1\n"...), false
			}
		}
		if inWord {
			records = append(records, "\t1\n"...)
		}
		if _, err := out.Write(records); err != nil {
			return err
		}
	}
	return lines.Err()
}

func sumCounts(in io.Reader, out *bufio.Writer) error {
	var word []byte // with its tab
	var sum int64
	emit := func() {
		if len(word) > 0 {
			// The writer keeps its first error for Flush.
			_, _ = out.Write(append(strconv.AppendInt(append(out.AvailableBuffer(), word...), sum, 10), '\n'))
		}
	}
	lines := scanLines(in)
	for lines.Scan() {
		line := lines.Bytes()
		if len(word) == 0 || !bytes.HasPrefix(line, word) {
			emit()
			word, sum = append(word[:0], line[:bytes.IndexByte(line, '\t')+1]...), 0
		}
		count, err := strconv.Atoi(string(line[len(word):]))
		if err != nil {
			return err
		}
		sum += int64(count)
	}
	emit()
	return lines.Err()
}

func scanLines(in io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, bufferSize), 1<<30)
	return lines
}
