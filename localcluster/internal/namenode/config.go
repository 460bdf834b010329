package namenode

import (
	"fmt"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Settings are those of Hadoop's settings that a NameNode follows.
type Settings struct {
	supergroup   string
	staticGroups map[string][]string
	permissions  bool
	acls         bool
	xattrs       bool
	posixInherit bool

	defaults                       *hdfspb.ServerDefaults
	replicationChosen              bool
	minReplication, maxReplication int
	minBlockSize                   int64

	maxNameLength, maxChildren, maxBlocks int
	maxXAttrs, maxXAttrSize               int
	maxSnapshots, listLimit               int

	accessTimePrecision            time.Duration
	leaseSoftLimit, leaseHardLimit time.Duration
	trashInterval, trashCheckpoint time.Duration
}

// ReadSettings fills in Hadoop 3's defaults, and refuses values that cannot work.
func ReadSettings(c *conf.Configuration) (Settings, error) {
	r := c.Reader()
	var invalid error
	within := func(key string, value, low, high int64) int64 {
		if invalid == nil && (value < low || value > high) {
			invalid = fmt.Errorf("%s is %d, but must be between %d and %d", key, value, low, high)
		}
		return value
	}
	count := func(key string, def int, low, high int64) int {
		return int(within(key, int64(r.Int(key, def)), low, high))
	}
	size := func(key string, def, low int64) int64 { return within(key, r.Bytes(key, def), low, 1<<40) }
	minutes := func(key string) time.Duration { return time.Duration(max(0, r.Float(key, 0)) * float64(time.Minute)) }
	const many = 1<<31 - 1

	s := Settings{
		supergroup:   r.Trimmed("dfs.permissions.superusergroup", "supergroup"),
		staticGroups: parseGroups(r.Trimmed("hadoop.user.group.static.mapping.overrides", "dr.who=;")),
		permissions:  r.Bool("dfs.permissions.enabled", true),
		acls:         r.Bool("dfs.namenode.acls.enabled", true),
		xattrs:       r.Bool("dfs.namenode.xattrs.enabled", true),
		posixInherit: r.Bool("dfs.namenode.posix.acl.inheritance.enabled", false), // as in Hadoop 2

		replicationChosen: r.Has("dfs.replication"),
		minReplication:    count("dfs.namenode.replication.min", 1, 1, 1<<15-1),
		maxReplication:    count("dfs.replication.max", 512, 1, 1<<15-1),
		minBlockSize:      size("dfs.namenode.fs-limits.min-block-size", 1<<20, 0),

		maxNameLength: count("dfs.namenode.fs-limits.max-component-length", 255, 0, many),
		maxChildren:   count("dfs.namenode.fs-limits.max-directory-items", 1<<20, 1, many),
		maxBlocks:     count("dfs.namenode.fs-limits.max-blocks-per-file", 10000, 1, many),
		maxXAttrs:     count("dfs.namenode.fs-limits.max-xattrs-per-inode", 32, 0, many),
		maxXAttrSize:  count("dfs.namenode.fs-limits.max-xattr-size", 16384, 1, 32768),
		maxSnapshots:  count("dfs.namenode.snapshot.max.limit", 65536, 0, many),
		listLimit:     count("dfs.ls.limit", 1000, 1, many),

		accessTimePrecision: r.Duration("dfs.namenode.accesstime.precision", time.Hour, time.Millisecond),
		leaseSoftLimit:      time.Minute,
		leaseHardLimit:      r.Duration("dfs.namenode.lease-hard-limit-sec", 20*time.Minute, time.Second),
		trashInterval:       minutes("fs.trash.interval"),
		trashCheckpoint:     minutes("fs.trash.checkpoint.interval"),
	}
	if s.trashCheckpoint == 0 || s.trashCheckpoint > s.trashInterval {
		s.trashCheckpoint = s.trashInterval
	}
	checksumName := r.Trimmed("dfs.checksum.type", "CRC32C")
	checksumType, known := hdfspb.ChecksumType_value["CHECKSUM_"+checksumName]
	s.defaults = &hdfspb.ServerDefaults{
		BlockSize:        new(size("dfs.blocksize", 128<<20, max(1, s.minBlockSize))),
		BytesPerChecksum: new(uint32(count("dfs.bytes-per-checksum", 512, 1, datatransfer.MaxPacketSize/2))),
		WritePacketSize:  new(uint32(count("dfs.client-write-packet-size", 64<<10, 1, datatransfer.MaxPacketSize))),
		Replication:      new(uint32(count("dfs.replication", 3, int64(s.minReplication), int64(s.maxReplication)))),
		FileBufferSize:   new(uint32(count("io.file.buffer.size", 4096, 1, many))),
		TrashInterval:    new(int64((s.trashInterval + time.Minute - 1) / time.Minute)),
		ChecksumType:     hdfspb.ChecksumType(checksumType).Enum(),
		KeyProviderUri:   new(""),
	}
	switch {
	case r.Err() != nil:
		return s, r.Err()
	case !known:
		return s, fmt.Errorf("dfs.checksum.type is %q, but must be CRC32C, CRC32 or NULL", checksumName)
	}
	return s, invalid
}

// FitReplication lowers the default replication to what there are DataNodes
// for, unless the user chose it.
func (s Settings) FitReplication(dataNodes int) {
	if !s.replicationChosen {
		*s.defaults.Replication = min(*s.defaults.Replication, uint32(max(dataNodes, s.minReplication)))
	}
}

// Replication returns the default replication.
func (s Settings) Replication() int { return int(s.defaults.GetReplication()) }

// parseGroups reads a list such as "ann=staff,ops;bob=;".
func parseGroups(text string) map[string][]string {
	groups := map[string][]string{}
	for entry := range strings.SplitSeq(text, ";") {
		name, list, _ := strings.Cut(entry, "=")
		groups[strings.TrimSpace(name)] = strings.Fields(strings.ReplaceAll(list, ",", " "))
	}
	return groups
}
