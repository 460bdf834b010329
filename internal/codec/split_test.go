package codec

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/gohadoop/gohadoop/internal/codec/bzip2"
)

// readSplits joins the bytes that each split owns, reading no further than it must.
func readSplits(t *testing.T, file []byte, splitSize int) ([]byte, error) {
	t.Helper()
	var joined []byte
	buffer := make([]byte, 1000)
	for start := 0; start < len(file); start += splitSize {
		r := NewSplitReader(bytes.NewReader(file), int64(len(file)), int64(start), int64(start+splitSize))
		for total := int64(0); ; {
			n, err := r.Read(buffer)
			if err != nil && !errors.Is(err, io.EOF) {
				return joined, err
			}
			if owned, known := r.Owned(); known {
				if owned != total {
					t.Fatalf("the split at %d owns %d bytes, but said so after %d", start, owned, total)
				}
				break
			} else if err != nil {
				t.Fatalf("the split at %d ended without saying what it owns", start)
			}
			joined = append(joined, buffer[:n]...)
			total += int64(n)
		}
	}
	return joined, nil
}

func checkSplits(t *testing.T, file, want []byte, splitSize int) {
	t.Helper()
	if got, err := readSplits(t, file, splitSize); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("splits of %d bytes give %d of %d bytes, %v", splitSize, len(got), len(want), err)
	}
}

// bzip2Stream returns a stream with a block for each part.
func bzip2Stream(parts ...[]byte) []byte {
	var joiner bzip2.Joiner
	stream := bzip2.AppendHeader(nil, maxBzip2Level)
	for _, part := range parts {
		stream = joiner.AppendBlocks(stream, Bzip2.Compress(nil, part), 1)
	}
	return joiner.AppendTrailer(stream)
}

// falseMarker returns data whose block spells a marker in its bitmaps of the bytes in use.
func falseMarker(marker uint64) []byte {
	var data []byte
	for bit := range 48 {
		if marker>>(47-bit)&1 == 1 {
			data = append(data, byte(' '+bit))
		}
	}
	return data
}

func TestSplitsOfEverySize(t *testing.T) {
	parts := [][]byte{falseMarker(0x314159265359), falseMarker(0x177245385090)}
	for i := range 10 {
		parts = append(parts, logLines(1+5*i))
	}
	file := slices.Concat(bzip2Stream(), bzip2Stream(parts[:8]...), bzip2Stream(), bzip2Stream(parts[8:]...), bzip2Stream(parts[0]), bzip2Stream())
	want := append(slices.Concat(parts...), parts[0]...)

	var scanner bzip2.Scanner
	scanner.Reset(bytes.NewReader(bzip2Stream(parts[0])))
	if found, err := scanner.FindBlock(33, 1000); !found {
		t.Fatalf("the test data has no false marker: %v", err)
	}
	for size := 1; size <= len(file); size++ {
		checkSplits(t, file, want, size)
	}
}

func TestSplitReadsOnToTheEnd(t *testing.T) {
	data := logLines(350_000)
	file := writeStream(t, smallBlocks(t, Bzip2), data, 2, len(data))
	size := int64(len(file))
	r := NewSplitReader(bytes.NewReader(file), size, 5, size/2)
	got, err := io.ReadAll(r)
	if err != nil || !bytes.Equal(got, data[98_000:]) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	if owned, known := r.Owned(); owned != 98_000 || !known {
		t.Errorf("Owned() = %d, %v", owned, known)
	}
}

func TestSomeSplitReportsDamage(t *testing.T) {
	parts := [][]byte{logLines(30), logLines(40), logLines(50)}
	file, want := bzip2Stream(parts...), slices.Concat(parts...)
	for _, size := range []int{3, 50, len(file)} {
		for i := 1; i < len(file); i++ {
			if _, err := readSplits(t, file[:i], size); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("splits of %d, cut at %d: %v", size, i, err)
			}
			file[i] ^= 0x40
			if got, err := readSplits(t, file, size); err == nil && !bytes.Equal(got, want) {
				t.Errorf("splits of %d: damage at byte %d lost data silently", size, i)
			}
			file[i] ^= 0x40
		}
	}
}
