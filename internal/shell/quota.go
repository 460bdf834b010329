package shell

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
)

var storageTypeFlag = options.Table{{Name: "storageType", Arg: "TYPE", Help: "only on this type of storage, such as SSD"}}

var setQuotaVerb = &verb{
	name: "setQuota", usage: "<quota> <dirname>...<dirname>", min: 2,
	help: "Limit how many files and directories each tree may hold, with its root.",
	run: func(r *run, args []string) error {
		limit, err := parseQuota(args[0])
		if err != nil {
			return err
		} else if limit == 0 {
			return options.Usagef("Invalid values for quota : 0 and %d", int64(math.MaxInt64))
		}
		return r.setQuotas(args[1:], limit, (*hdfsfs.Client).SetNameQuota)
	},
}

var clrQuotaVerb = &verb{
	name: "clrQuota", usage: "<dirname>...<dirname>", min: 1, help: "Remove the limit on names.",
	run: func(r *run, args []string) error {
		return r.setQuotas(args, hdfsfs.NoQuota, (*hdfsfs.Client).SetNameQuota)
	},
}

var setSpaceQuotaVerb = &verb{
	name: "setSpaceQuota", usage: "<quota> [-storageType <storagetype>] <dirname>...<dirname>", flags: storageTypeFlag, ownParsing: true,
	help: "Limit the bytes of all replicas in each tree, to a size such as 500m or 2t.",
	run: func(r *run, args []string) error {
		args, err := r.parseAnywhere(args)
		if err = cmp.Or(err, refuseFlags(args), countOperands(args, 2, 0)); err != nil {
			return err
		}
		limit, err := parseQuota(args[0])
		if err != nil {
			return err
		}
		return r.setSpaceQuotas(args[1:], limit)
	},
}

var clrSpaceQuotaVerb = &verb{
	name: "clrSpaceQuota", usage: "[-storageType <storagetype>] <dirname>...<dirname>", flags: storageTypeFlag, min: 1,
	help: "Remove the limit on bytes.",
	run:  func(r *run, args []string) error { return r.setSpaceQuotas(args, hdfsfs.NoQuota) },
}

func (r *run) setSpaceQuotas(args []string, limit int64) error {
	if !r.has("storageType") {
		return r.setQuotas(args, limit, (*hdfsfs.Client).SetSpaceQuota)
	}
	kind, err := storageType(r.flags["storageType"])
	if err != nil {
		return err
	}
	return r.setQuotas(args, limit, func(client *hdfsfs.Client, ctx context.Context, name string, limit int64) error {
		return client.SetStorageTypeQuota(ctx, name, kind, limit)
	})
}

func (r *run) setQuotas(args []string, limit int64, set func(*hdfsfs.Client, context.Context, string, int64) error) error {
	// The server words the error for a folder that is missing.
	r.eachOrMissing(r.find(args, r.glob), func(it *item) error {
		client, err := it.hdfs("quotas")
		if err != nil {
			return err
		}
		return set(client, r.ctx, it.name, limit)
	})
	return nil
}

// parseQuota reads a number that may end in a binary prefix.
func parseQuota(text string) (int64, error) {
	digits, shift := strings.ToLower(strings.TrimSpace(text)), 0
	if i := strings.IndexAny(digits, "kmgtpe"); i >= 0 && i == len(digits)-1 {
		digits, shift = digits[:i], 10*(1+strings.IndexByte("kmgtpe", digits[i]))
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n < 0 || n > math.MaxInt64>>shift {
		return 0, options.Usagef(`"%s" is not a valid value for a quota.`, text)
	}
	return n << shift, nil
}
