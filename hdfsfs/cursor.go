package hdfsfs

import (
	"context"
	"errors"
	"os"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

const (
	// maxSkip is how far ahead it is cheaper to read on than to ask anew.
	maxSkip = 256 << 10
	// After a seek a cursor asks for no more than it needs, and then for growth times
	// what it has read since.
	growth = 8
	// wholeFile is the runStart of a cursor that has never sought.
	wholeFile = -1
)

// errEndOfFile is not io.EOF, which a dial function or a context may give too.
var errEndOfFile = errors.New("end of file")

// cursor reads a file onwards from an offset, through blocks and failing replicas.
type cursor struct {
	file   *File
	offset int64
	// runStart is where the last seek went.
	runStart int64
	// data is verified, starts at offset, and belongs to stream.
	data   []byte
	stream *datatransfer.BlockReader
	// delivered says that stream has given some data.
	delivered bool
	search    replicaSearch
}

// read is io.Reader's Read, but ends with errEndOfFile.
func (c *cursor) read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, context.Cause(c.file.ctx)
	}
	end := c.file.Size()
	if c.runStart != wholeFile && c.offset < end {
		end = min(end, c.offset+max(int64(len(p)), growth*(c.offset-c.runStart)))
	}
	if err := c.fill(end); err != nil {
		return 0, err
	}
	n := copy(p, c.data)
	c.advance(n)
	return n, nil
}

// fill makes sure that there is data, or returns errEndOfFile. If it has to ask a DataNode,
// it asks for the bytes up to end.
func (c *cursor) fill(end int64) (err error) {
	ctx := c.file.ctx
	for ctx.Err() == nil {
		switch {
		case len(c.data) > 0:
			return nil
		case c.offset >= c.file.Size():
			return errEndOfFile
		case c.stream == nil:
			if err := c.connect(ctx, end); err != nil {
				return err
			}
		}
		if c.data, err = c.stream.Next(); err == nil {
			if !c.delivered {
				c.delivered = true
				c.search.served(ctx)
			}
			continue
		}
		// A DataNode also hangs up on a reader that has paused for long.
		if !c.delivered || errors.Is(err, ErrChecksum) || errors.Is(err, os.ErrDeadlineExceeded) {
			c.search.failed(ctx, err)
		}
		c.drop()
	}
	return context.Cause(ctx)
}

func (c *cursor) connect(ctx context.Context, end int64) error {
	if err := c.search.aim(ctx, c.file.blocks, c.offset); err != nil {
		return err
	}
	client := c.file.client
	for {
		node, err := c.search.next(ctx)
		if err != nil {
			return err
		}
		block := c.search.block
		c.delivered = false
		c.stream, err = client.dataNodes.ReadBlock(ctx, datatransfer.ReadRequest{
			Node:          node,
			Header:        client.header(block.Block, block.Token),
			Offset:        c.offset - block.GetOffset(),
			Length:        min(end, endOf(block)) - c.offset,
			SkipChecksums: c.file.skipChecksums,
		})
		if err == nil {
			return nil
		}
		c.search.failed(ctx, err)
	}
}

// advance consumes n bytes of data.
func (c *cursor) advance(n int) {
	c.data, c.offset = c.data[n:], c.offset+int64(n)
	if len(c.data) == 0 && c.stream.Remaining() == 0 {
		c.drop()
	}
}

func (c *cursor) seek(offset int64) {
	if !c.skipTo(offset) {
		c.drop()
		*c = cursor{file: c.file, offset: offset, runStart: offset}
	}
}

// skipTo moves to an offset if the bytes on their way soon reach it.
func (c *cursor) skipTo(offset int64) bool {
	ahead := offset - c.offset
	if ahead != 0 && (ahead < 0 || ahead > maxSkip || c.stream == nil || ahead > int64(len(c.data))+c.stream.Remaining()) {
		return false
	}
	for c.offset < offset {
		if c.fill(offset) != nil {
			return false
		}
		c.advance(int(min(offset-c.offset, int64(len(c.data)))))
	}
	return true
}

func (c *cursor) drop() {
	if c.stream != nil {
		c.stream.Close()
	}
	c.stream, c.data = nil, nil
}
