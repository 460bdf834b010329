package datatransfer

import "sync"

// maxHeadSize bounds what [Header.Append] appends.
const maxHeadSize = 40

// OutPacket is a packet that a client fills and sends. Its buffer has room in
// front of the data, so that sealing it moves no data and one write sends it.
type OutPacket struct {
	Header
	// Data may be appended to within its capacity.
	Data []byte

	buffer []byte
	room   int // in front of Data
	wire   []byte
}

// PacketPool recycles packets of one size and checksum. It is safe for concurrent use.
type PacketPool struct {
	checksum Checksum
	size     int
	free     sync.Pool
}

// NewPacketPool returns a pool of packets that hold whole chunks, and about size bytes.
func NewPacketPool(checksum Checksum, size int) *PacketPool {
	chunk := int(checksum.ChunkSize)
	// The sums, up to four bytes for each byte of data, count towards the limit.
	chunks := min(size/chunk, (MaxPacketSize-maxHeadSize)/(chunk+SumSize))
	return &PacketPool{checksum: checksum, size: max(1, chunks) * chunk}
}

// Get returns an empty packet for an offset in a block, with a capacity of at most limit.
func (pool *PacketPool) Get(offset, limit int64) *OutPacket {
	p, _ := pool.free.Get().(*OutPacket)
	if p == nil {
		room := maxHeadSize + int(pool.checksum.SumsLength(int64(pool.size)))
		p = &OutPacket{buffer: make([]byte, room+pool.size), room: room}
	}
	p.Header = Header{Offset: offset}
	p.Data = p.buffer[p.room : p.room : p.room+int(min(limit, int64(pool.size)))]
	return p
}

// Put takes back a packet that is no longer used.
func (pool *PacketPool) Put(p *OutPacket) { pool.free.Put(p) }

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
