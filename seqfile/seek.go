package seqfile

import (
	"fmt"
	"io"
	"math"
)

// SeekTo makes the record or block at offset the next to be read. The offset
// must come from [Reader.Offset], [Writer.Offset] or a MapFile's index.
//
// Like [Reader.Sync] and [Reader.Split], it needs the source to be an
// io.Seeker, and clears any earlier split or error.
func (r *Reader) SeekTo(offset int64) error {
	if len(r.queue) > 0 && r.header.Compression == Block && r.queue[0].offset == offset && r.failure == nil && r.end == math.MaxInt64 {
		r.rewindBatch() // Look-ups that hit one block decompress it once.
		return nil
	}
	r.dropQueue()
	r.offset, r.end, r.failure = offset, math.MaxInt64, nil
	if offset < r.headerEnd {
		r.fail(fmt.Errorf("no record starts before offset %d", r.headerEnd))
	} else if err := r.seek(offset); err != nil {
		r.fail(err)
	}
	return r.Err()
}

// Sync moves to the first sync at or after any offset. The end of the header counts as one.
func (r *Reader) Sync(offset int64) error { return r.Split(offset, math.MaxInt64) }

// Split limits the reader to the records that Hadoop gives to the byte range
// [start, end): those that follow a sync which starts in it. Ranges that cover
// the file give each record once.
func (r *Reader) Split(start, end int64) error {
	r.dropQueue()
	if err := r.SeekTo(max(start, r.headerEnd)); err != nil {
		return err
	}
	r.end, r.streak = end, sequential
	found := true
	if start > r.headerEnd {
		var err error
		if found, err = r.skipToSync(&r.sync, end); err != nil {
			r.fail(err)
			return r.Err()
		}
	}
	if r.offset = r.source.offset(); !found || r.offset >= end {
		r.fail(io.EOF)
	}
	return nil
}
