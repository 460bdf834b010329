package seqfile

import (
	"io"
	"slices"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/writable"
)

// A writeBatch is one block, or a run of records, on its way to the file.
type writeBatch struct {
	records []byte // as in a file with no compression, syncs included
	columns [columnCount][]byte
	count   int // of records in columns
	// marks are the offsets of chosen records: in records, then in encoded, and at last in the file.
	marks []int64

	encoded []byte
	done    chan struct{} // closed once it is written
	err     error
}

func (b *writeBatch) size() int {
	return len(b.records) + len(b.columns[keyColumn]) + len(b.columns[valueColumn])
}

// emptyLike returns a batch with room for as much as b usually holds, which saves growing it step by step.
func (b *writeBatch) emptyLike() *writeBatch {
	room := func(like []byte) []byte { return make([]byte, 0, min(len(like)+len(like)/8, 2<<20)) }
	empty := &writeBatch{records: room(b.records)}
	for i, column := range b.columns {
		empty.columns[i] = room(column)
	}
	return empty
}

// A pipeline compresses batches in parallel, and writes them in order.
type pipeline struct {
	codec       *codec.Codec
	compression Compression
	sync        syncMark

	batch    *writeBatch // being filled
	underWay []*writeBatch
	spare    []*writeBatch
	depth    int // of underWay at most
	onMark   func(offset int64)
	err      error

	// These belong to the batch whose turn it is to write.
	dst      io.Writer
	written  int64
	writeErr error
}

func (p *pipeline) start(dst io.Writer, c *codec.Codec, compression Compression, goroutines int) {
	p.dst, p.codec, p.compression, p.batch = dst, c, compression, new(writeBatch)
	if goroutines > 1 {
		p.depth = goroutines + 1
	}
}

// mark asks for onMark to be called with the offset of the record or block that starts at records[at].
func (p *pipeline) mark(at int) { p.batch.marks = append(p.batch.marks, int64(at)) }

// submit sends the batch on its way, and starts another.
func (p *pipeline) submit() {
	b := p.batch
	if p.err != nil || len(b.records) == 0 && b.count == 0 {
		return
	}
	if len(p.underWay) < p.depth && len(p.spare) == 0 {
		p.spare = append(p.spare, b.emptyLike())
	}
	if p.depth == 0 {
		p.write(b, p.encode(b))
		p.retire(b)
	} else {
		var turn chan struct{}
		if n := len(p.underWay); n > 0 {
			turn = p.underWay[n-1].done
		}
		done := make(chan struct{})
		b.done, p.underWay = done, append(p.underWay, b)
		go func() {
			defer close(done)
			data := p.encode(b)
			if turn != nil {
				<-turn
			}
			p.write(b, data)
		}()
		if b.size() > maxAheadBytes {
			p.drain()
		} else if len(p.underWay) > p.depth {
			p.retireOldest()
		}
	}
	last := len(p.spare) - 1
	p.batch, p.spare = p.spare[last], p.spare[:last]
	if p.err != nil {
		p.drain() // The caller may now drop the destination.
	}
}

func (p *pipeline) drain() {
	for len(p.underWay) > 0 {
		p.retireOldest()
	}
}

func (p *pipeline) retireOldest() {
	b := p.underWay[0]
	<-b.done
	p.underWay = p.underWay[:copy(p.underWay, p.underWay[1:])]
	p.retire(b)
}

func (p *pipeline) retire(b *writeBatch) {
	if p.err == nil {
		p.err = b.err
	}
	for _, offset := range b.marks {
		p.onMark(offset)
	}
	if b.size() > maxAheadBytes {
		b = new(writeBatch)
	}
	b.records, b.marks, b.count = b.records[:0], b.marks[:0], 0
	for i := range b.columns {
		b.columns[i] = b.columns[i][:0]
	}
	p.spare = append(p.spare, b)
}

func (p *pipeline) write(b *writeBatch, data []byte) {
	for i := range b.marks {
		b.marks[i] += p.written
	}
	p.emit(data)
	b.err = p.writeErr
}

func (p *pipeline) emit(data []byte) {
	if p.writeErr == nil {
		_, p.writeErr = p.dst.Write(data)
		p.written += int64(len(data))
	}
}

// encode returns the batch as the file holds it.
func (p *pipeline) encode(b *writeBatch) []byte {
	if p.compression == None {
		return b.records
	}
	if dst := slices.Grow(b.encoded[:0], b.size()); p.compression == Record {
		b.encoded = p.encodeRecords(dst, b)
	} else {
		b.encoded = p.encodeBlock(dst, b)
	}
	return b.encoded
}

func (p *pipeline) encodeRecords(dst []byte, b *writeBatch) []byte {
	marks := b.marks
	for at := 0; at < len(b.records); {
		if len(marks) > 0 && marks[0] == int64(at) {
			marks[0], marks = int64(len(dst)), marks[1:]
		}
		record := b.records[at:]
		length, keyLength := recordLengths(record)
		if length == -1 {
			dst, at = append(dst, record[:syncSize]...), at+syncSize
			continue
		}
		start := len(dst)
		dst = p.codec.Compress(append(dst, record[:recordHead+keyLength]...), record[recordHead+keyLength:recordHead+length])
		putRecordLengths(dst[start:], len(dst)-start-recordHead, keyLength)
		at += recordHead + length
	}
	return dst
}

func (p *pipeline) encodeBlock(dst []byte, b *writeBatch) []byte {
	dst = writable.AppendVLong(append(dst, p.sync[:]...), int64(b.count))
	for _, column := range b.columns {
		// The length goes first. Large columns need four bytes for it, so they stay where they are.
		var length [4]byte
		start := len(dst)
		dst = p.codec.Compress(append(dst, length[:]...), column)
		end := start + len(length)
		dst = slices.Replace(dst, start, end, writable.AppendVLong(length[:0], int64(len(dst)-end))...)
	}
	return dst
}
