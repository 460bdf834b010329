package bzip2

const (
	maxSymbols    = 258
	maxCodeLength = 20
	lookupBits    = 10
)

// A huffmanTable decodes a canonical prefix code. Its entries are symbol<<8 | code length.
type huffmanTable struct {
	short [1 << lookupBits]uint32 // by the next bits; 0 where the code is longer

	// For each length, with codes extended to maxCodeLength bits: where its codes end, and where
	// in sorted its symbols end.
	codeEnd   [maxCodeLength + 1]uint32
	symbolEnd [maxCodeLength + 1]uint16
	sorted    [maxSymbols]uint16
}

// read builds the table from code lengths, each given as steps up or down from the last.
func (t *huffmanTable) read(r *bitReader, symbols int) error {
	var lengths [maxSymbols]uint8
	var counts [maxCodeLength + 1]uint16
	length := int(r.read(5))
	for symbol := range symbols {
		for {
			if length < 1 || length > maxCodeLength {
				return FormatError("a code length is out of range")
			}
			if r.read(1) == 0 {
				break
			}
			length += 1 - 2*int(r.read(1))
		}
		lengths[symbol] = uint8(length)
		counts[length]++
	}

	var nextCode [maxCodeLength + 1]uint32
	var code uint32
	var index uint16
	for length := 1; length <= maxCodeLength; length++ {
		nextCode[length], t.symbolEnd[length] = code, index
		code += uint32(counts[length]) << (maxCodeLength - length)
		index += counts[length]
		t.codeEnd[length] = code
	}
	if code > 1<<maxCodeLength {
		return FormatError("a table has more codes than their lengths allow")
	}

	clear(t.short[:])
	for symbol, length := range lengths[:symbols] {
		t.sorted[t.symbolEnd[length]] = uint16(symbol)
		t.symbolEnd[length]++
		if length <= lookupBits {
			entries := t.short[nextCode[length]>>(maxCodeLength-lookupBits):][:1<<(lookupBits-length)]
			for i := range entries {
				entries[i] = uint32(symbol)<<8 | uint32(length)
			}
			nextCode[length] += 1 << (maxCodeLength - length)
		}
	}
	return nil
}

// long returns the entry for a code that is not in short, or 0 if there is no such code.
func (t *huffmanTable) long(bits uint64) uint32 {
	code := uint32(bits >> (64 - maxCodeLength))
	for length := uint32(lookupBits + 1); length <= maxCodeLength; length++ {
		if code < t.codeEnd[length] {
			fromEnd := (t.codeEnd[length] - 1 - code) >> (maxCodeLength - length)
			return uint32(t.sorted[uint32(t.symbolEnd[length])-1-fromEnd])<<8 | length
		}
	}
	return 0
}
