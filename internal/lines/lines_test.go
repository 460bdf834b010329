package lines

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// expected cuts text into lines in the plainest way.
func expected(text, delimiter string) []string {
	text = strings.TrimPrefix(text, "\xef\xbb\xbf")
	if delimiter == "" {
		text, delimiter = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n"
	}
	lines := strings.Split(text, delimiter)
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func readSplit(t *testing.T, text, delimiter string, start, end int64, bufferSize int) (lines []string) {
	file := strings.NewReader(text)
	from, err := SyncPoint(file, start, []byte(delimiter))
	if err != nil {
		t.Fatal(err)
	}
	beyond := func(offset int64) bool { return offset >= end }
	split := NewSplit(io.NewSectionReader(file, from, file.Size()), from, start, beyond, []byte(delimiter), bufferSize)
	for line, ok := split.Next(); ok; line, ok = split.Next() {
		if split.LineOffset > 0 && !strings.HasPrefix(text[split.LineOffset:], string(line)) {
			t.Fatalf("%q is not at offset %d of %q", line, split.LineOffset, text)
		}
		lines = append(lines, string(line))
	}
	return lines
}

func checkEverySplitSize(t *testing.T, text, delimiter string, bufferSize int) {
	want := expected(text, delimiter)
	for size := 1; size <= len(text); size++ {
		var got []string
		for start := 0; start < len(text); start += size {
			got = append(got, readSplit(t, text, delimiter, int64(start), int64(start+size), bufferSize)...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("text %q, delimiter %q, splits of %d, buffer %d:\n got %q\nwant %q", text, delimiter, size, bufferSize, got, want)
		}
	}
}

func TestSplitsJoinToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, delimiter := range []string{"", "a", "ab", "\r\n", "\n\n", "aba", "aaa", "aab"} {
		for range 150 {
			text := []string{"", "\xef\xbb\xbf"}[random.IntN(2)]
			for range random.IntN(30) {
				text += string("aaab\r\n\n"[random.IntN(7)])
			}
			checkEverySplitSize(t, text, delimiter, 2+random.IntN(12))
		}
	}
}

func FuzzSplits(f *testing.F) {
	f.Add("a\rb\r\nc\n\nd", "", uint8(3))
	f.Add("one\n\n\ntwo\n\n", "\n\n", uint8(1))
	f.Fuzz(func(t *testing.T, text, delimiter string, bufferSize uint8) {
		if len(text) < 100 && !strings.ContainsAny(delimiter, "\xef\xbb\xbf") {
			checkEverySplitSize(t, text, delimiter, 2+int(bufferSize))
		}
	})
}

// Hadoop gives a line that starts exactly on a boundary to the earlier split.
func TestLineOnABoundary(t *testing.T) {
	if got := readSplit(t, "ab\ncd\nef\n", "", 0, 3, 64); !slices.Equal(got, []string{"ab", "cd"}) {
		t.Errorf("got %q", got)
	}
}

func TestSyncPointBeforeALongRunOfDelimiters(t *testing.T) {
	text := "x" + strings.Repeat("\n", 20000)
	if got, err := SyncPoint(strings.NewReader(text), 15000, []byte("\n\n")); got != 1 || err != nil {
		t.Errorf("got %d, %v; want 1", got, err)
	}
}

func TestErrorIsNotTheEndOfALine(t *testing.T) {
	broken := errors.New("broken")
	r := NewReader(io.MultiReader(strings.NewReader("whole\npart"), iotest.ErrReader(broken)), nil, 64)
	if line, ok := r.Next(); !ok || string(line) != "whole" {
		t.Fatalf("got %q, %v", line, ok)
	}
	if line, ok := r.Next(); ok || !errors.Is(r.Err(), broken) {
		t.Fatalf("got %q, %v, %v", line, ok, r.Err())
	}
}

func TestMaxLengthDropsLinesWithoutKeepingThem(t *testing.T) {
	text := "abc\n" + strings.Repeat("x", 1000) + "\r\nabcd\nab\r\n" + strings.Repeat("y", 1000)
	for size := 2; size < 12; size++ {
		split := NewSplit(strings.NewReader(text), 0, 0, func(int64) bool { return false }, nil, size)
		split.MaxLength = 5
		var got []string
		for line, ok := split.Next(); ok; line, ok = split.Next() {
			got = append(got, string(line))
		}
		if !slices.Equal(got, []string{"abc", "ab"}) || cap(split.buffer) > 16 {
			t.Errorf("buffer of %d: got %q, with a buffer of %d", size, got, cap(split.buffer))
		}
	}
}
