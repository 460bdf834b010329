package bzip2

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
)

// A Block is filled by [Scanner.Next], then decoded, then read. It can be used again.
type Block struct {
	Position int64 // of its marker, as by [Scanner.Position]

	checksum   uint32
	randomised bool
	origin     int

	// Runs stay shortened in data and are expanded as they are read, because a block can stand
	// for 46 MB.
	data    []byte
	runs    runReader
	sorting unsorter
	scratch []byte
}

// Decode restores the block's bytes and checks them against its checksum.
func (b *Block) Decode() error {
	b.sorting.unsort(b.data, b.origin)
	if b.randomised {
		derandomise(b.data)
	}
	if b.scratch == nil {
		b.scratch = make([]byte, 16<<10)
	}
	// The checksum is the usual CRC-32 with every bit order reversed.
	var checksum uint32
	b.runs = runReader{rest: b.data}
	for n := b.runs.read(b.scratch); n > 0; n = b.runs.read(b.scratch) {
		for i := 0; i < n; i += 8 {
			word := b.scratch[i : i+8]
			binary.BigEndian.PutUint64(word, bits.Reverse64(binary.LittleEndian.Uint64(word)))
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, b.scratch[:n])
	}
	if bits.Reverse32(checksum) != b.checksum {
		return FormatError("wrong block checksum")
	}
	b.runs = runReader{rest: b.data}
	return nil
}

// Read reads the bytes of a decoded block, of which there is at least one.
func (b *Block) Read(p []byte) (int, error) {
	n := b.runs.read(p)
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

// A runReader expands runs: four equal bytes are followed by a count of further ones.
type runReader struct {
	rest    []byte
	literal []byte // to be given before the repeats
	repeats int
	value   byte
}

func (r *runReader) read(p []byte) (n int) {
	for n < len(p) {
		switch {
		case len(r.literal) > 0:
			copied := copy(p[n:], r.literal)
			r.literal = r.literal[copied:]
			n += copied
		case r.repeats > 0:
			run := p[n:min(len(p), n+r.repeats)]
			for i := range run {
				run[i] = r.value
			}
			r.repeats -= len(run)
			n += len(run)
		case len(r.rest) > 0:
			r.findRun()
		default:
			return n
		}
	}
	return n
}

func (r *runReader) findRun() {
	data := r.rest
	for i := 0; i+4 < len(data); {
		switch {
		case data[i+2] != data[i+3]:
			i += 3
		case data[i] != data[i+2] || data[i+1] != data[i+2]:
			i++
		default:
			r.literal, r.value, r.repeats, r.rest = data[:i+4], data[i], int(data[i+4]), data[i+5:]
			return
		}
	}
	r.literal, r.rest = data, nil
}
