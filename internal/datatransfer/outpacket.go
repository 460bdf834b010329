package datatransfer

import "sync"

const (
	// maxHeadSize bounds what [Header.Append] appends.
	maxHeadSize     = 40
	smallPacketSize = 64 << 10
)

// OutPacket is a packet that a client fills and sends. Its buffer has room in
// front of the data, so that sealing it moves no data and one write sends it.
type OutPacket struct {
	Header
	// Data may be appended to within its capacity.
	Data []byte

	class  *packetClass
	buffer []byte
	room   int // in front of Data
	wire   []byte
}

// PacketPool recycles packets of one checksum. It is safe for concurrent use.
type PacketPool struct {
	checksum Checksum
	// Small packets spare a writer of small files the memory of large ones.
	small, large packetClass
}

type packetClass struct {
	size int
	free sync.Pool
}

// NewPacketPool returns a pool whose large packets hold about size bytes, in whole chunks.
func NewPacketPool(checksum Checksum, size int) *PacketPool {
	chunk := int(checksum.ChunkSize)
	// The sums, up to four bytes for each byte of data, count towards the limit.
	size = min(size, (MaxPacketSize-maxHeadSize)/(chunk+SumSize)*chunk)
	pool := &PacketPool{checksum: checksum}
	pool.large.size = max(1, size/chunk) * chunk
	pool.small.size = max(1, min(size, smallPacketSize)/chunk) * chunk
	return pool
}

// Get returns an empty packet for an offset in a block, with a capacity of at most limit.
func (pool *PacketPool) Get(offset, limit int64, large bool) *OutPacket {
	class := &pool.small
	if large {
		class = &pool.large
	}
	p, _ := class.free.Get().(*OutPacket)
	if p == nil {
		room := maxHeadSize + int(pool.checksum.SumsLength(int64(class.size)))
		p = &OutPacket{class: class, buffer: make([]byte, room+class.size), room: room}
	}
	p.Header = Header{Offset: offset}
	p.Data = p.buffer[p.room : p.room : p.room+int(min(limit, int64(class.size)))]
	return p
}

// Release gives back a packet that is no longer used.
func (p *OutPacket) Release() { p.class.free.Put(p) }

// Seal puts the header and sums in front of the data, after which it must not change.
func (pool *PacketPool) Seal(p *OutPacket) {
	sumsLength := int(pool.checksum.SumsLength(int64(len(p.Data))))
	start := p.room - sumsLength
	pool.checksum.AppendSums(p.buffer[start:start], p.Data)
	head := p.Append(make([]byte, 0, maxHeadSize), sumsLength, len(p.Data))
	start -= len(head)
	copy(p.buffer[start:], head)
	p.wire = p.buffer[start : p.room+len(p.Data)]
}

// End returns the offset in the block that follows the data.
func (p *OutPacket) End() int64 { return p.Offset + int64(len(p.Data)) }
