package storage

import (
	"io/fs"
	"os"
)

// IsLink reports whether p itself is a symbolic link, or a junction on Windows. Only local paths can be.
func IsLink(p Path) bool {
	if _, ok := p.FS.(local); !ok {
		return false
	}
	info, err := os.Lstat(p.Name)
	return err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0
}
