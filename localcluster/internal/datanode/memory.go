package datanode

import (
	"io"
	"net"
	"slices"
	"sync"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

// pageSize is the unit in which a replica in memory grows, so that growth does
// not copy what is there.
const pageSize = 256 << 10

// memoryVolume keeps replicas on the heap. Its value is its size.
type memoryVolume int64

func (memoryVolume) create(r *replica, checksum datatransfer.Checksum) (content, error) {
	r.memory = &memoryContent{kind: checksum}
	return r.memory, nil
}

func (memoryVolume) open(r *replica, _ bool) (content, error) { return r.memory, nil }
func (memoryVolume) restamp(*replica, uint64) error           { return nil }
func (memoryVolume) remove(*replica) error                    { return nil }
func (memoryVolume) close() error                             { return nil }

func (size memoryVolume) space(used int64) (int64, int64) {
	return int64(size), max(0, int64(size)-used)
}

type memoryContent struct {
	mu    sync.Mutex
	kind  datatransfer.Checksum
	pages [][]byte
	sums  []byte
}

func (m *memoryContent) checksum() datatransfer.Checksum { return m.kind }
func (*memoryContent) sync() error                       { return nil }
func (*memoryContent) close()                            {}

// view appends the pieces of a range. They stay valid, since bytes never change.
func (m *memoryContent) view(pieces net.Buffers, offset, n int64) net.Buffers {
	m.mu.Lock()
	defer m.mu.Unlock()
	for end := offset + n; offset < end; {
		piece := m.pages[offset/pageSize][offset%pageSize:]
		piece = piece[:min(int64(len(piece)), end-offset)]
		pieces, offset = append(pieces, piece), offset+int64(len(piece))
	}
	return pieces
}

func (m *memoryContent) readData(p []byte, offset int64) error {
	for _, piece := range m.view(nil, offset, int64(len(p))) {
		p = p[copy(p, piece):]
	}
	return nil
}

func (m *memoryContent) readSums(p []byte, offset int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	copy(p, m.sums[offset:])
	return nil
}

func (m *memoryContent) send(w io.Writer, head []byte, offset, n int64) error {
	pieces := m.view(net.Buffers{head}, offset, n)
	_, err := pieces.WriteTo(w)
	return err
}

func (m *memoryContent) write(data []byte, offset int64, sums []byte, sumsOffset int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(data) > 0 {
		index := int(offset / pageSize)
		if index == len(m.pages) {
			// The first page grows as it fills, to keep small files small.
			m.pages = append(m.pages, make([]byte, 0, min(index, 1)*pageSize))
		}
		n := min(len(data), pageSize-len(m.pages[index]))
		m.pages[index] = append(m.pages[index], data[:n]...)
		data, offset = data[n:], offset+int64(n)
	}
	m.sums = append(m.sums[:sumsOffset], sums...)
	return nil
}

func (m *memoryContent) flip(offset int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	page := slices.Clone(m.pages[offset/pageSize]) // a reader may be sending the old one
	page[offset%pageSize] ^= 0xff
	m.pages[offset/pageSize] = page
	return nil
}
