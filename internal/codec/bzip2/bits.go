package bzip2

import (
	"encoding/binary"
	"errors"
	"io"
)

// A bitReader reads bits from the high end of each byte. Past the end of its source it gives
// zeros, so that decoding loops need not check; they ask overrun afterwards.
type bitReader struct {
	src    io.Reader
	err    error // why src ended
	buffer []byte
	unread []byte // the tail of buffer

	bits    uint64 // the next bits, at the high end
	count   uint   // how many of them are valid
	loaded  int64  // bytes of src that were put in buffer
	padding uint   // zero bits that were made up
}

// refill makes at least 56 bits valid.
func (r *bitReader) refill() {
	if len(r.unread) >= 8 {
		r.bits |= binary.BigEndian.Uint64(r.unread) >> r.count
		r.unread = r.unread[(63-r.count)/8:]
		r.count |= 56
		return
	}
	for ; r.count < 56; r.count += 8 {
		if len(r.unread) == 0 && r.err == nil {
			var n int
			n, r.err = io.ReadAtLeast(r.src, r.buffer, 1)
			r.unread = r.buffer[:n]
			r.loaded += int64(n)
		}
		if len(r.unread) == 0 {
			r.padding += 8
			continue
		}
		r.bits |= uint64(r.unread[0]) << (56 - r.count)
		r.unread = r.unread[1:]
	}
}

// peek returns the next n bits, for n up to 56.
func (r *bitReader) peek(n uint) uint64 {
	if r.count < n {
		r.refill()
	}
	return r.bits >> (64 - n)
}

func (r *bitReader) read(n uint) uint64 {
	value := r.peek(n)
	r.bits <<= n
	r.count -= n
	return value
}

// position returns the number of bits that were read.
func (r *bitReader) position() int64 {
	return (r.loaded-int64(len(r.unread)))*8 + int64(r.padding) - int64(r.count)
}

// atEnd reports whether no bit of the source is left.
func (r *bitReader) atEnd() bool {
	r.peek(1)
	return r.count <= r.padding
}

// overrun returns an error if more bits were read than the source had.
func (r *bitReader) overrun() error {
	switch {
	case r.count >= r.padding:
		return nil
	case errors.Is(r.err, io.EOF):
		return io.ErrUnexpectedEOF
	}
	return r.err
}
