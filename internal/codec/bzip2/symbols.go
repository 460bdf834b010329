package bzip2

import (
	"encoding/binary"
	"slices"
)

const (
	maxTables       = 6
	symbolsPerGroup = 50 // a selector picks the table for each group

	errBlockTooLong = FormatError("a block is longer than its stream allows")
)

// readBlock reads all of a block that follows its checksum.
func (s *Scanner) readBlock(b *Block) error {
	r := &s.bits
	b.randomised = r.read(1) == 1
	b.origin = int(r.read(24))
	used := s.readBytesInUse()
	tables := int(r.read(3))
	if used == 0 || tables < 2 || tables > maxTables {
		return FormatError("a block's header is invalid")
	}
	if err := s.readSelectors(tables); err != nil {
		return err
	}
	for i := range tables {
		if err := s.tables[i].read(r, used+2); err != nil {
			return err
		}
	}
	var err error
	if b.data, err = s.readSymbols(b.data[:0], uint32(used+1)); err != nil {
		return err
	}
	if b.origin >= len(b.data) {
		return FormatError("a block's origin lies outside it")
	}
	return nil
}

// readBytesInUse reads a bitmap of 16 ranges, and then a bitmap of each range that is in use.
func (s *Scanner) readBytesInUse() (used int) {
	ranges := s.bits.read(16)
	for high := range 16 {
		if ranges&(0x8000>>high) == 0 {
			continue
		}
		members := s.bits.read(16)
		for low := range 16 {
			if members&(0x8000>>low) != 0 {
				s.symbolBytes[used] = byte(high<<4 | low)
				used++
			}
		}
	}
	return used
}

// readSelectors reads table numbers, which are move-to-front coded in unary.
func (s *Scanner) readSelectors(tables int) error {
	order := [maxTables]uint8{0, 1, 2, 3, 4, 5}
	s.selectors = s.selectors[:0]
	for range s.bits.read(15) {
		i := 0
		for s.bits.read(1) == 1 {
			if i++; i == tables {
				return FormatError("a selector names no table")
			}
		}
		table := order[i]
		copy(order[1:], order[:i])
		order[0] = table
		s.selectors = append(s.selectors, table)
	}
	return nil
}

// readSymbols appends a block's bytes, as the Burrows-Wheeler transform left them, to data. Symbols
// 0 and 1 are the digits of a count of repeats; symbol n moves the byte at n-1 in the list to its front.
func (s *Scanner) readSymbols(data []byte, endSymbol uint32) ([]byte, error) {
	r, list := &s.bits, &s.symbolBytes
	bits, count := r.bits, r.count
	repeats, digit := 0, 1
	for _, selector := range s.selectors {
		table := &s.tables[selector]
		for range symbolsPerGroup {
			if count < maxCodeLength {
				r.bits, r.count = bits, count
				r.refill()
				bits, count = r.bits, r.count
			}
			entry := table.short[bits>>(64-lookupBits)]
			if entry == 0 {
				if entry = table.long(bits); entry == 0 {
					r.bits, r.count = bits, count
					r.read(maxCodeLength)
					return data, FormatError("a code is not in its table")
				}
			}
			bits <<= entry & 63
			count -= uint(entry & 63)
			symbol := entry >> 8

			if symbol < 2 {
				repeats += digit << symbol
				digit *= 2
			}
			if len(data)+repeats > s.blockLimit {
				r.bits, r.count = bits, count
				return data, errBlockTooLong
			}
			if symbol < 2 {
				continue
			}

			// Most counts are 0 or small, so one store of eight bytes takes the place of a branch.
			front := binary.LittleEndian.Uint64(list[:])
			end := len(data) + repeats
			if end+8 > cap(data) {
				data = slices.Grow(data, min(repeats+len(data), s.blockLimit-len(data))+8)
			}
			for at := len(data); ; at += 8 {
				binary.LittleEndian.PutUint64(data[at:at+8], front&0xff*0x0101010101010101)
				if at+8 >= end {
					break
				}
			}
			if symbol == endSymbol {
				r.bits, r.count = bits, count
				return data[:end], nil
			}
			repeats, digit = 0, 1

			i := uint8(symbol - 1)
			moved := list[i]
			if i < 8 {
				shifted := uint64(1)<<(8*i)<<8 - 1
				binary.LittleEndian.PutUint64(list[:], front&^shifted|front<<8&shifted|uint64(moved))
			} else {
				copy(list[1:], list[:i])
				list[0] = moved
			}
			data = data[:end+1]
			data[end] = moved
		}
	}
	r.bits, r.count = bits, count
	return data, FormatError("a block has no end")
}
