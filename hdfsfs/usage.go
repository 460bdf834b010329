package hdfsfs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// NoQuota stands for a limit that is not set, and clears one.
const NoQuota = -1

// Quota is a limit, or NoQuota, and how much of it is used.
type Quota struct{ Limit, Used int64 }

// QuotaUsage holds a folder's quotas.
type QuotaUsage struct {
	// Names counts files and folders, with the folder itself.
	Names Quota
	// Space counts the bytes of all replicas.
	Space Quota
	// ByStorageType is keyed by names such as DISK and SSD. It may lack types.
	ByStorageType map[string]Quota
}

// ContentSummary adds up a tree.
type ContentSummary struct {
	QuotaUsage
	Length, Files, Folders int64
	// These are the parts of the totals that only snapshots hold.
	SnapshotLength, SnapshotFiles, SnapshotFolders, SnapshotSpace int64
	// ErasureCodingPolicy is as the NameNode words it, or "" before Hadoop 3.
	ErasureCodingPolicy string
}

// ContentSummary has the NameNode add up a file or a whole tree.
func (c *Client) ContentSummary(ctx context.Context, name string) (ContentSummary, error) {
	var response hdfspb.ContentSummaryResponse
	if err := c.callOn(ctx, "count", name, "getContentSummary", &response); err != nil {
		return ContentSummary{}, err
	}
	s := response.Summary
	return ContentSummary{
		QuotaUsage: QuotaUsage{
			Names:         Quota{s.GetQuota(), s.GetFileCount() + s.GetDirectoryCount()},
			Space:         Quota{s.GetSpaceQuota(), s.GetSpaceConsumed()},
			ByStorageType: typeQuotas(s.TypeQuotas),
		},
		Length: s.GetLength(), Files: s.GetFileCount(), Folders: s.GetDirectoryCount(),
		SnapshotLength: s.GetSnapshotLength(), SnapshotFiles: s.GetSnapshotFileCount(),
		SnapshotFolders: s.GetSnapshotDirectoryCount(), SnapshotSpace: s.GetSnapshotSpaceConsumed(),
		ErasureCodingPolicy: s.GetErasureCodingPolicy(),
	}, nil
}

// QuotaUsage returns a folder's quotas. From Hadoop 2.8 on it is cheaper than ContentSummary.
func (c *Client) QuotaUsage(ctx context.Context, name string) (QuotaUsage, error) {
	var response hdfspb.QuotaUsageResponse
	switch err := c.callOn(ctx, "count", name, "getQuotaUsage", &response); {
	case errors.Is(err, errors.ErrUnsupported):
		summary, err := c.ContentSummary(ctx, name)
		return summary.QuotaUsage, err
	case err != nil:
		return QuotaUsage{}, err
	}
	u := response.Usage
	return QuotaUsage{Quota{u.GetQuota(), u.GetNameCount()}, Quota{u.GetSpaceQuota(), u.GetSpaceConsumed()}, typeQuotas(u.TypeQuotas)}, nil
}

func typeQuotas(quotas *hdfspb.TypeQuotas) map[string]Quota {
	if quotas == nil {
		return nil
	}
	byType := map[string]Quota{}
	for _, q := range quotas.Quotas {
		byType[q.GetType().String()] = Quota{q.GetQuota(), q.GetConsumed()}
	}
	return byType
}

// keepQuota tells the NameNode to leave a limit as it is.
const keepQuota = math.MaxInt64

// SetNameQuota limits how many files and folders a tree may hold.
func (c *Client) SetNameQuota(ctx context.Context, dir string, limit int64) error {
	return c.setQuota(ctx, dir, limit, keepQuota, "")
}

// SetSpaceQuota limits the bytes of all replicas in a tree.
func (c *Client) SetSpaceQuota(ctx context.Context, dir string, limit int64) error {
	return c.setQuota(ctx, dir, keepQuota, limit, "")
}

// SetStorageTypeQuota is like SetSpaceQuota, for one type such as SSD. It needs Hadoop 2.7.
func (c *Client) SetStorageTypeQuota(ctx context.Context, dir, storageType string, limit int64) error {
	return c.setQuota(ctx, dir, keepQuota, limit, storageType)
}

func (c *Client) setQuota(ctx context.Context, dir string, names, space int64, storageType string) error {
	return c.do("set quota", dir, func(abs string) error {
		if names == 0 || min(names, space) < NoQuota {
			return fmt.Errorf("%w: a quota of %d", fs.ErrInvalid, min(names, space))
		}
		request := &hdfspb.SetQuotaRequest{Path: &abs, NameQuota: &names, SpaceQuota: &space}
		if storageType != "" {
			number, known := hdfspb.StorageType_value[strings.ToUpper(storageType)]
			if !known {
				return fmt.Errorf("%w: there is no storage type %s", fs.ErrInvalid, storageType)
			}
			if err := c.checkTypeQuotas(ctx); err != nil {
				return err
			}
			request.StorageType = hdfspb.StorageType(number).Enum()
		}
		return c.call(ctx, "setQuota", request, nil)
	})
}

// checkTypeQuotas guards against Hadoop 2.6, which would ignore the type and set
// the whole space quota. Truncation came in the same release as these quotas, and
// fails harmlessly on the root.
func (c *Client) checkTypeQuotas(ctx context.Context) error {
	_, err := c.Truncate(ctx, "/", 0)
	if remote, ok := errors.AsType[*RemoteError](err); !ok {
		return err
	} else if remote.lacksMethod() {
		return unsupported("quotas by storage type need Hadoop 2.7")
	}
	return nil
}
