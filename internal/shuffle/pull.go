package shuffle

// Pull returns a source of records that are in order already. next gives each in
// turn, valid until its next call, and then io.EOF.
func Pull(next func() (key, value []byte, err error)) Source { return &pulled{next: next} }

type pulled struct {
	next    func() (key, value []byte, err error)
	block   []byte
	largest int
	err     error
}

func (p *pulled) read([]byte) ([]byte, error) {
	for p.block = p.block[:0]; p.err == nil && len(p.block) < blockSize; {
		var key, value []byte
		if key, value, p.err = p.next(); p.err == nil {
			p.block, p.largest = appendRecord(p.block, key, value, false), max(p.largest, len(key)+len(value))
		}
	}
	if len(p.block) > 0 {
		return p.block, nil
	}
	return nil, p.err
}

func (p *pulled) largestRecord() int { return p.largest }
