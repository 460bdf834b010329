package hdfsfs

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Bits of a permission beyond rwxrwxrwx. Hadoop 2 marks an ACL and encryption here.
const (
	stickyBit    = 1 << 9
	aclBit       = 1 << 12
	encryptedBit = 1 << 13
)

func modeOf(permission *hdfspb.Permission) fs.FileMode {
	mode := fs.FileMode(permission.GetMode()).Perm()
	if permission.GetMode()&stickyBit != 0 {
		mode |= fs.ModeSticky
	}
	return mode
}

func permissionOf(mode fs.FileMode) *hdfspb.Permission {
	bits := uint32(mode.Perm())
	if mode&fs.ModeSticky != 0 {
		bits |= stickyBit
	}
	return &hdfspb.Permission{Mode: &bits}
}

// parseUmask reads an octal mask, or the permissions to allow, such as u=rwx,g=rx,o=.
func parseUmask(text string) (fs.FileMode, error) {
	if mask, err := strconv.ParseUint(text, 8, 9); err == nil {
		return fs.FileMode(mask), nil
	}
	var allowed fs.FileMode
	for clause := range strings.SplitSeq(text, ",") {
		i := strings.IndexAny(clause, "=+-")
		if i < 0 {
			i = len(clause)
			clause += "?"
		}
		who, knownWho := maskOf(strings.TrimSpace(clause[:i]), "ugoa", 0o700, 0o070, 0o007, 0o777)
		what, knownWhat := maskOf(strings.TrimSpace(clause[i+1:]), "rwx", 0o444, 0o222, 0o111)
		if who == 0 {
			who = 0o777
		}
		switch {
		case !knownWho || !knownWhat || clause[i] == '?':
			return 0, fmt.Errorf("fs.permissions.umask-mode is %q, not a mask such as 022 or u=rwx,g=rx,o=", text)
		case clause[i] == '=':
			allowed = allowed&^who | who&what
		case clause[i] == '+':
			allowed |= who & what
		default:
			allowed &^= who & what
		}
	}
	return fs.ModePerm &^ allowed, nil
}

// maskOf joins the masks of the letters in text.
func maskOf(text, letters string, masks ...fs.FileMode) (mask fs.FileMode, known bool) {
	for _, letter := range text {
		i := strings.IndexRune(letters, letter)
		if i < 0 {
			return 0, false
		}
		mask |= masks[i]
	}
	return mask, true
}
