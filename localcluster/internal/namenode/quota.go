package namenode

import (
	"cmp"
	"fmt"
	"math"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

const (
	noQuota   = -1
	keepQuota = math.MaxInt64
	rootQuota = math.MaxInt64 // the root always has a quota of names
)

// checkQuota checks that dir and its ancestors have room for more. Those that
// already hold moved, which may be nil, are not asked.
func checkQuota(dir, moved *inode, more usage) error {
	for ; dir != nil; dir = dir.parent {
		after, d := dir.usage().plus(more), dir.dir
		tooMany := more.names() > 0 && d.nameQuota != noQuota && after.names() > d.nameQuota
		tooBig := more.space > 0 && d.spaceQuota != noQuota && after.space > d.spaceQuota
		switch {
		case !tooMany && !tooBig, moved.within(dir):
		case tooMany:
			return nameQuotaExceeded.Errorf("The NameSpace quota (directories and files) of directory %s is exceeded: quota=%d file count=%d",
				dir.path(), d.nameQuota, after.names())
		default:
			return spaceQuotaExceeded.Errorf("The DiskSpace quota of %s is exceeded: quota = %d B = %s but diskspace consumed = %d B = %s",
				dir.path(), d.spaceQuota, SizeString(d.spaceQuota), after.space, SizeString(after.space))
		}
	}
	return nil
}

// SizeString returns a size as Hadoop's messages give it: 512 B, 1 MB or 1.50 GB.
func SizeString(size int64) string {
	unit, prefixes := int64(1), []string{"", "K", "M", "G", "T", "P", "E"}
	for size/unit >= 1024 {
		unit, prefixes = unit*1024, prefixes[1:]
	}
	if size%unit == 0 {
		return fmt.Sprintf("%d %sB", size/unit, prefixes[0])
	}
	return fmt.Sprintf("%.2f %sB", float64(size)/float64(unit), prefixes[0])
}

func (o *op) setQuota(request *hdfspb.SetQuotaRequest) (proto.Message, error) {
	t, err := existingDir(o.resolveForWrite("set quota on", request.GetPath()))
	names, space := request.GetNameQuota(), request.GetSpaceQuota()
	switch err = cmp.Or(o.checkSuperuser(), err); {
	case err != nil:
		return nil, err
	case request.StorageType != nil:
		return nil, unsupportedAction.Errorf("The local cluster has no quotas by storage type.")
	case names < noQuota || space < noQuota:
		return nil, illegalArgument.Errorf("Illegal value for nsQuota or ssQuota : %d and %d", names, space)
	}
	o.update(t.node, func() {
		if names == noQuota && t.node == o.root {
			t.node.dir.nameQuota = rootQuota
		} else if names != keepQuota {
			t.node.dir.nameQuota = names
		}
		if space != keepQuota {
			t.node.dir.spaceQuota = space
		}
	})
	return done(nil)
}

func (o *op) summarize(path string) (*hdfspb.ContentSummary, error) {
	t, err := existing(o.resolve(path))
	if err = cmp.Or(err, o.checkTree(t, acl.Read|acl.Execute)); err != nil {
		return nil, err
	}
	var kept usage
	if !t.inSnapshot {
		kept = o.keptBySnapshots(t.node)
	}
	total := t.node.usage().plus(kept)
	summary := &hdfspb.ContentSummary{
		Length: &total.length, FileCount: &total.files, DirectoryCount: &total.dirs, SpaceConsumed: &total.space,
		SnapshotLength: &kept.length, SnapshotFileCount: &kept.files, SnapshotDirectoryCount: &kept.dirs, SnapshotSpaceConsumed: &kept.space,
		Quota: new(int64(noQuota)), SpaceQuota: new(int64(noQuota)), ErasureCodingPolicy: new("Replicated"),
	}
	if dir := t.node.dir; dir != nil {
		*summary.Quota, *summary.SpaceQuota, *summary.ErasureCodingPolicy = dir.nameQuota, dir.spaceQuota, ""
	}
	return summary, nil
}

func (o *op) getContentSummary(request *hdfspb.PathRequest) (proto.Message, error) {
	summary, err := o.summarize(request.GetPath())
	return &hdfspb.ContentSummaryResponse{Summary: summary}, err
}

func (o *op) getQuotaUsage(request *hdfspb.PathRequest) (proto.Message, error) {
	s, err := o.summarize(request.GetPath())
	if err != nil {
		return nil, err
	}
	return &hdfspb.QuotaUsageResponse{Usage: &hdfspb.QuotaUsage{
		NameCount: new(s.GetFileCount() + s.GetDirectoryCount()), Quota: s.Quota, SpaceConsumed: s.SpaceConsumed, SpaceQuota: s.SpaceQuota,
	}}, nil
}
