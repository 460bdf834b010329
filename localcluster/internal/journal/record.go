package journal

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A record, in an image or a journal, with big-endian numbers and CRC32C:
//
//	length (4) | CRC of the length (4) | CRC of the payload (4) | payload
//
// The length has a CRC of its own so that damage to it is not taken for a
// record that a crash cut short.
const headerSize = 12

var errBadRecord = errors.New("bad record")

func checksum(b []byte) uint32 { return crc32.Checksum(b, crc32.MakeTable(crc32.Castagnoli)) }

func appendRecord(dst, payload []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(payload)))
	dst = binary.BigEndian.AppendUint32(dst, checksum(dst[len(dst)-4:]))
	dst = binary.BigEndian.AppendUint32(dst, checksum(payload))
	return append(dst, payload...)
}

// recordReader reads the records of one file.
type recordReader struct {
	in      *bufio.Reader
	name    string
	size    int64
	offset  int64 // just past the last good record
	payload []byte
}

func newRecordReader(file *os.File) (*recordReader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return &recordReader{in: bufio.NewReaderSize(file, 64<<10), name: file.Name(), size: info.Size()}, nil
}

// next returns a payload that is valid until the following call, or
// errBadRecord where the records end, for whatever reason.
func (r *recordReader) next() ([]byte, error) {
	var header [headerSize]byte
	if err := r.read(header[:], r.offset); err != nil {
		return nil, err
	}
	if checksum(header[:4]) != binary.BigEndian.Uint32(header[4:]) {
		return nil, errBadRecord
	}
	length := min(int64(binary.BigEndian.Uint32(header[:])), r.size)
	r.payload = append(r.payload[:0], make([]byte, length)...)
	if err := r.read(r.payload, r.offset+headerSize); err != nil {
		return nil, err
	}
	if checksum(r.payload) != binary.BigEndian.Uint32(header[8:]) {
		return nil, errBadRecord
	}
	r.offset += headerSize + length
	return r.payload, nil
}

func (r *recordReader) read(p []byte, at int64) error {
	_, err := io.ReadFull(r.in, p)
	if at+int64(len(p)) > r.size {
		return errBadRecord
	}
	return err
}

// checkTail, after a bad record, tells a write that a crash cut short, which
// only zeros can follow, from damage.
func (r *recordReader) checkTail() error {
	for {
		switch b, err := r.in.ReadByte(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case b != 0:
			return r.damaged()
		}
	}
}

func (r *recordReader) damaged() error {
	return fmt.Errorf("%s is damaged at byte %d", r.name, r.offset)
}
