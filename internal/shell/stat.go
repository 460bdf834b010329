package shell

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var statVerb = &verb{
	name: "stat", usage: "[--json] [format] <path> ...", min: 1,
	help: "Print facts about each path. The format, by default %y, may hold:\n" +
		"%n name, %F type, %b size, %o block size, %r replication, %u owner, %g group,\n" +
		"%a and %A permissions in octal and in letters, %y and %x the times of\n" +
		"modification and access in UTC, %Y and %X the same in milliseconds.",
	flags: options.Table{recursiveFlag, jsonFlag},
	run: func(r *run, args []string) (err error) {
		format := "%y"
		if strings.Contains(args[0], "%") && !r.has("-json") {
			format = args[0]
			if args, err = r.parse(args[1:]); err != nil {
				return err
			}
		}
		return r.show(args, r.has("R"), func(it *item) error {
			if r.has("-json") {
				return r.printStatus(it)
			}
			for i := 0; i < len(format); i++ {
				if format[i] != '%' {
					r.print(format[i : i+1])
				} else if i++; i < len(format) {
					r.print(statField(it, format[i:i+1]))
				}
			}
			r.print("\n")
			return nil
		})
	},
}

func statField(it *item, letter string) string {
	switch letter {
	case "a":
		return strconv.FormatInt(int64(it.Perm), 8)
	case "A":
		return it.Perm.String()
	case "b":
		return strconv.FormatInt(it.Size, 10)
	case "F":
		return [...]string{volume.File: "regular file", volume.Folder: "directory", volume.Symlink: "symlink", volume.Special: "regular file"}[it.Kind]
	case "g":
		return it.Group
	case "n":
		return it.base()
	case "o":
		return strconv.FormatInt(it.BlockSize, 10)
	case "r":
		return strconv.Itoa(it.Replication)
	case "u":
		return it.Owner
	case "x":
		return it.Accessed.UTC().Format(time.DateTime)
	case "X":
		return strconv.FormatInt(it.Accessed.UnixMilli(), 10)
	case "y":
		return it.Modified.UTC().Format(time.DateTime)
	case "Y":
		return strconv.FormatInt(it.Modified.UnixMilli(), 10)
	}
	return letter
}

// jsonStatus has the field names of WebHDFS's FileStatus, but the whole path.
type jsonStatus struct {
	Path             string `json:"path"`
	Type             string `json:"type"`
	Length           int64  `json:"length"`
	Owner            string `json:"owner"`
	Group            string `json:"group"`
	Permission       string `json:"permission"`
	ACL              bool   `json:"aclBit"`
	Replication      int    `json:"replication"`
	BlockSize        int64  `json:"blockSize"`
	ModificationTime int64  `json:"modificationTime"`
	AccessTime       int64  `json:"accessTime"`
	ErasureCoding    string `json:"ecPolicy,omitempty"`
}

func (r *run) printStatus(it *item) error {
	kind := [...]string{volume.File: "FILE", volume.Folder: "DIRECTORY", volume.Symlink: "SYMLINK", volume.Special: "OTHER"}[it.Kind]
	line, err := jsonLine(jsonStatus{
		Path: it.shown, Type: kind, Length: it.Size, Owner: it.Owner, Group: it.Group,
		Permission: fmt.Sprintf("%03o", uint16(it.Perm)), ACL: it.HasACL, Replication: it.Replication, BlockSize: it.BlockSize,
		ModificationTime: it.Modified.UnixMilli(), AccessTime: it.Accessed.UnixMilli(), ErasureCoding: it.ErasureCoding,
	})
	r.print(line)
	return err
}
