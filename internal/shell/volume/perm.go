package volume

import "io/fs"

// Perm holds permission bits as Hadoop does: rwxrwxrwx, and above them the sticky bit.
type Perm uint16

// Sticky is the sticky bit.
const Sticky Perm = 0o1000

func permOf(mode fs.FileMode) Perm {
	if mode&fs.ModeSticky != 0 {
		return Perm(mode.Perm()) | Sticky
	}
	return Perm(mode.Perm())
}

func (p Perm) mode() fs.FileMode {
	if p&Sticky != 0 {
		return fs.FileMode(p).Perm() | fs.ModeSticky
	}
	return fs.FileMode(p)
}

// Append appends the nine letters that ls shows.
func (p Perm) Append(dst []byte) []byte {
	letters := [9]byte([]byte("rwxrwxrwx"))
	for i := range letters {
		if p&(0o400>>i) == 0 {
			letters[i] = '-'
		}
	}
	if p&Sticky != 0 {
		letters[8] = "Tt"[p&1]
	}
	return append(dst, letters[:]...)
}

func (p Perm) String() string { return string(p.Append(nil)) }
