package seqfile

import "slices"

const (
	// recordBatchSize is how many bytes of compressed records are decoded together.
	recordBatchSize = 256 << 10
	// maxAheadBytes is what counts as unusually large: past it, no other batch is started, and buffers are not kept.
	maxAheadBytes = 32 << 20
	// sequential is the streak at which a reader reads ahead in full.
	sequential = 16
)

// nextBatch makes the cursors point at more records, or returns why it cannot.
func (r *Reader) nextBatch() error {
	for !r.keys.more() {
		switch {
		case len(r.queue) == 0:
			r.readAhead()
		case r.queue[0].err != nil:
			r.offset = r.queue[0].offset + int64(r.queue[0].decoded)
			return r.queue[0].err
		case r.queue[0].decoded < len(r.queue[0].raw):
			r.queue[0].decode(r.codec, r.header.Compression, r.limit, false)
		default:
			// Kept for reuse, each batch in turn would grow to the size of the file's largest block.
			if b := r.queue[0]; cap(b.raw)+cap(b.columns[keyColumn])+cap(b.columns[valueColumn]) <= maxAheadBytes {
				r.spare = append(r.spare, b)
			}
			r.queue = slices.Delete(r.queue, 0, 1)
			r.streak++
			r.readAhead()
		}
		r.queue[0].working.Wait()
		r.rewindBatch()
	}
	return nil
}

func (r *Reader) rewindBatch() {
	columns := &r.queue[0].columns
	r.keys = cursor{lengths: columns[keyLengthColumn], data: columns[keyColumn]}
	r.values = cursor{lengths: columns[valueLengthColumn], data: columns[valueColumn]}
	r.inBatch = 0
}

// readAhead fills the queue. The file is read here, on the caller's goroutine,
// and the others only decompress and then end. So a Reader needs no closing.
func (r *Reader) readAhead() {
	// After a seek, the depth grows only as reading goes on, so a look-up does no idle work.
	depth := 1
	if r.goroutines > 1 {
		depth = min(r.goroutines+2, 1+r.streak/2)
	}
	for len(r.queue) < depth {
		if n := len(r.queue); n > 0 && (r.queue[n-1].stop != nil || r.source.offset()-r.queue[0].offset > maxAheadBytes) {
			return
		}
		b := r.frameBatch()
		r.queue = append(r.queue, b)
		if depth == 1 {
			b.decode(r.codec, r.header.Compression, r.limit, false)
		} else {
			b.working.Go(func() { b.decode(r.codec, r.header.Compression, r.limit, true) })
		}
	}
}

func (r *Reader) frameBatch() *readBatch {
	var b *readBatch
	if n := len(r.spare); n > 0 {
		b, r.spare = r.spare[n-1], r.spare[:n-1]
	} else {
		b = new(readBatch)
	}
	b.offset, b.raw, b.decoded, b.stop = r.source.offset(), b.raw[:0], 0, nil
	var size int
	if r.header.Compression == Block {
		if size, b.stop = r.peekBlock(&b.layout); b.stop == nil {
			b.raw = append(b.raw, r.take(size)...)
		}
		return b
	}
	for goal := min(recordBatchSize, firstRead<<min(r.streak, sequential)); len(b.raw) < goal; {
		if size, _, b.stop = r.peekRecord(); b.stop != nil {
			break
		}
		b.raw = append(b.raw, r.take(size)...)
	}
	return b
}

// dropQueue forgets what was read ahead.
func (r *Reader) dropQueue() {
	for _, b := range r.queue {
		b.working.Wait()
	}
	r.spare = append(r.spare, r.queue...)
	r.queue, r.keys, r.values, r.streak = r.queue[:0], cursor{}, cursor{}, 0
}

// unreadQueue gives the source back everything from the current record or block on.
func (r *Reader) unreadQueue() {
	if len(r.queue) == 0 {
		r.pos = int(r.offset - r.base)
		return
	}
	data := slices.Clone(r.queue[0].raw[r.offset-r.queue[0].offset:])
	for _, b := range r.queue[1:] {
		data = append(data, b.raw...)
	}
	r.dropQueue()
	r.unread(data)
}
