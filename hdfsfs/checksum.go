package hdfsfs

import (
	"context"
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// FileChecksum is a digest of a file's stored checksums, as hadoop fs -checksum prints it.
type FileChecksum struct {
	// Algorithm is such as MD5-of-0MD5-of-512CRC32C or COMPOSITE-CRC32C. It is ""
	// for a file without checksums, or with several types of them.
	Algorithm string
	Bytes     []byte
}

// Checksum has DataNodes digest a file, in the way that dfs.checksum.combine.mode says.
func (c *Client) Checksum(ctx context.Context, name string) (FileChecksum, error) {
	return query(c, "checksum", name, func(abs string) (FileChecksum, error) {
		blocks, err := c.newBlockMap(ctx, abs, nil)
		if err != nil {
			return FileChecksum{}, err
		} else if blocks.open {
			return FileChecksum{}, ErrBusy
		}
		var sums []blockSum
		for offset := int64(0); offset < blocks.size; {
			sum, err := c.sumBlock(ctx, blocks, offset)
			if err != nil {
				return FileChecksum{}, err
			}
			sums, offset = append(sums, sum), offset+sum.length
		}
		return c.combine(sums)
	})
}

type blockSum struct {
	*hdfspb.BlockChecksum
	length int64
}

func (c *Client) sumBlock(ctx context.Context, blocks *blockMap, offset int64) (blockSum, error) {
	var search replicaSearch
	if err := search.aim(ctx, blocks, offset); err != nil {
		return blockSum{}, err
	}
	for {
		node, err := search.next(ctx)
		if err != nil {
			return blockSum{}, err
		}
		op := &hdfspb.BlockChecksumOp{Header: c.header(search.block.Block, search.block.Token).Base}
		if c.compositeCRC {
			op.Options = &hdfspb.BlockChecksumOptions{Type: hdfspb.BlockChecksumType_COMPOSITE_CRC.Enum()}
		}
		sum, err := c.dataNodes.BlockChecksum(ctx, node, op)
		if err == nil {
			return blockSum{sum, search.block.Block.GetNumBytes()}, nil
		}
		search.failed(ctx, err)
	}
}

func (c *Client) combine(sums []blockSum) (FileChecksum, error) {
	if len(sums) == 0 {
		return md5OfMD5s(nil, "CRC32", 0, 0), nil
	}
	first := sums[0]
	for _, sum := range sums {
		switch {
		case sum.GetCrcType() != first.GetCrcType(), sum.GetCrcType() == hdfspb.ChecksumType_CHECKSUM_NULL:
			return FileChecksum{}, nil
		case c.compositeCRC && len(sum.Digest) != crc32.Size:
			return FileChecksum{}, unsupported("COMPOSITE_CRC checksums need Hadoop 3.1")
		case !c.compositeCRC && sum.GetBytesPerCrc() != first.GetBytesPerCrc():
			return FileChecksum{}, fmt.Errorf("the blocks have both %d and %d bytes per checksum", first.GetBytesPerCrc(), sum.GetBytesPerCrc())
		}
	}
	crcName := strings.TrimPrefix(first.GetCrcType().String(), "CHECKSUM_")
	switch {
	case c.compositeCRC:
		return compositeCRC(sums, crcName), nil
	case len(sums) == 1:
		return md5OfMD5s(sums, crcName, first.GetBytesPerCrc(), 0), nil
	}
	return md5OfMD5s(sums, crcName, first.GetBytesPerCrc(), first.GetCrcsPerBlock()), nil
}

func md5OfMD5s(sums []blockSum, crcName string, bytesPerCRC uint32, crcsPerBlock int64) FileChecksum {
	// Hadoop digests the whole of a buffer that starts at 32 bytes and doubles.
	size := 32
	for size < len(sums)*md5.Size {
		size *= 2
	}
	digests := make([]byte, size)
	for i, sum := range sums {
		copy(digests[i*md5.Size:], sum.Digest)
	}
	digest := md5.Sum(digests)
	head := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(nil, bytesPerCRC), uint64(crcsPerBlock))
	return FileChecksum{fmt.Sprintf("MD5-of-%dMD5-of-%d%s", crcsPerBlock, bytesPerCRC, crcName), append(head, digest[:]...)}
}

// compositeCRC joins the blocks' CRCs into that of the whole file:
// crc(a‖b) = crc(a)·x^(8·len(b)) + crc(b), modulo the CRC's polynomial.
func compositeCRC(sums []blockSum, crcName string) FileChecksum {
	polynomial := uint32(crc32.Castagnoli)
	if crcName == "CRC32" {
		polynomial = crc32.IEEE
	}
	const one = uint32(1) << 31 // the bits are reversed
	multiply := func(a, b uint32) (product uint32) {
		for bit := one; bit != 0; bit >>= 1 {
			if a&bit != 0 {
				product ^= b
			}
			b = b>>1 ^ polynomial*(b&1)
		}
		return product
	}
	var crc uint32
	for _, sum := range sums {
		for n, power := sum.length, one>>8; n > 0; n, power = n>>1, multiply(power, power) {
			if n&1 != 0 {
				crc = multiply(crc, power)
			}
		}
		crc ^= binary.BigEndian.Uint32(sum.Digest)
	}
	return FileChecksum{"COMPOSITE-" + crcName, binary.BigEndian.AppendUint32(nil, crc)}
}
