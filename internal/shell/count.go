package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var countVerb = &verb{
	name: "count", usage: "[-q] [-h] [-v] [-t [<storage type>]] [-u] [-x] [-e] [-s] [--json] <path> ...", min: 1,
	help: "Print how many directories, files and bytes are under each path.",
	flags: options.Table{
		{Name: "q", Help: "first print the quotas on names and space, and what is left of them"},
		{Name: "u", Help: "print only the quotas"},
		{Name: "t", Arg: "[TYPE,...]", Help: "with -q or -u, print the quotas of these storage types, or of all"},
		{Name: "e", Help: "add the erasure coding policy"},
		{Name: "s", Help: "add what only snapshots hold"},
		humanFlag, headerFlag, noSnapshotsFlag, jsonFlag,
	},
	run: count,
}

// A countColumn is right-aligned, and followed by a space.
type countColumn struct {
	title string
	width int
	cell  func(volume.Summary) string
}

func count(r *run, args []string) error {
	columns, err := r.countColumns()
	if err != nil {
		return err
	}
	quotas := r.has("q") || r.has("u")
	if quotas && r.has("x") && !r.has("-json") {
		r.print("q or u option is given, the -x option is ignored.\n")
	}
	if r.has("v") && !r.has("-json") {
		for _, column := range columns {
			r.printf("%*s ", column.width, column.title)
		}
		r.print("PATHNAME\n")
	}
	quotasOnly := (r.has("u") || quotas && r.has("t")) && !r.has("e") && !r.has("s") && !r.has("-json")
	return r.eachMatch(args, func(it *item) error {
		r.startLine(func() (line string, err error) {
			var summary volume.Summary
			if hdfs, ok := it.vol.(*volume.HDFS); ok && quotasOnly {
				summary, err = hdfs.Quotas(r.ctx, it.name)
			} else {
				summary, err = r.summary(it, r.has("x") && !quotas)
			}
			if err == nil && r.has("-json") {
				return summaryLine(it, summary)
			}
			for _, column := range columns {
				line += fmt.Sprintf("%*s ", column.width, column.cell(summary))
			}
			return line + it.shown + "\n", err
		})
		return nil
	})
}

func (r *run) countColumns() (columns []countColumn, err error) {
	number := func(title string, width int, of func(volume.Summary) int64) {
		columns = append(columns, countColumn{title, width, func(s volume.Summary) string { return r.size(of(s)) }})
	}
	quota := func(title string, width, restWidth int, of func(volume.Summary) volume.Quota) {
		unless := func(unlimited string, amount func(volume.Quota) int64) func(volume.Summary) string {
			return func(s volume.Summary) string {
				if of(s).Limit < 0 {
					return unlimited
				}
				return r.size(amount(of(s)))
			}
		}
		columns = append(columns,
			countColumn{title, width, unless("none", func(q volume.Quota) int64 { return q.Limit })},
			countColumn{"REM_" + title, restWidth, unless("inf", func(q volume.Quota) int64 { return q.Limit - q.Used })})
	}
	quotas := r.has("q") || r.has("u")
	if quotas && r.has("t") {
		types := quotaTypes
		if list := r.flags["t"]; list != "" && !strings.EqualFold(list, "all") {
			types = strings.Split(list, ",")
		}
		for _, name := range types {
			if name, err = storageType(name); err != nil {
				return nil, err
			}
			quota(name+"_QUOTA", 14, 18, func(s volume.Summary) volume.Quota { return s.TypeQuota(name) })
		}
	} else if quotas {
		quota("QUOTA", 12, 15, func(s volume.Summary) volume.Quota { return s.Names })
		quota("SPACE_QUOTA", 15, 15, func(s volume.Summary) volume.Quota { return s.Space })
	}
	if !r.has("u") && (!quotas || !r.has("t")) {
		number("DIR_COUNT", 12, func(s volume.Summary) int64 { return s.Folders })
		number("FILE_COUNT", 12, func(s volume.Summary) int64 { return s.Files })
		number("CONTENT_SIZE", 18, func(s volume.Summary) int64 { return s.Size })
	}
	if r.has("e") {
		columns = append(columns, countColumn{"ERASURECODING_POLICY", 20, func(s volume.Summary) string {
			if s.ErasureCoding == "Replicated" {
				return s.ErasureCoding
			}
			return "EC:" + s.ErasureCoding
		}})
	}
	if r.has("s") {
		number("SNAPSHOT_LENGTH", 18, func(s volume.Summary) int64 { return s.InSnapshots.Size })
		number("SNAPSHOT_FILE_COUNT", 24, func(s volume.Summary) int64 { return s.InSnapshots.Files })
		number("SNAPSHOT_DIR_COUNT", 24, func(s volume.Summary) int64 { return s.InSnapshots.Folders })
		number("SNAPSHOT_SPACE_CONSUMED", 28, func(s volume.Summary) int64 { return s.InSnapshots.Consumed })
	}
	return columns, nil
}

// quotaTypes are the storage types that can have a quota.
var quotaTypes = []string{"SSD", "DISK", "ARCHIVE", "PROVIDED", "NVDIMM"}

func storageType(name string) (string, error) {
	if upper := strings.ToUpper(name); upper == "RAM_DISK" || slices.Contains(quotaTypes, upper) {
		return upper, nil
	}
	return "", options.Usagef("Storage type %s is not available. Available storage types are [%s]", name, strings.Join(quotaTypes, ", "))
}

func (r *run) summary(it *item, withoutSnapshots bool) (volume.Summary, error) {
	s, err := it.vol.Summary(r.ctx, it.Status)
	if old := s.InSnapshots; withoutSnapshots {
		s.Counts = volume.Counts{Folders: s.Folders - old.Folders, Files: s.Files - old.Files, Size: s.Size - old.Size, Consumed: s.Consumed - old.Consumed}
	}
	return s, err
}

// summaryLine has the field names of WebHDFS's ContentSummary, and the path.
func summaryLine(it *item, s volume.Summary) (string, error) {
	return jsonLine(struct {
		Path       string `json:"path"`
		Folders    int64  `json:"directoryCount"`
		Files      int64  `json:"fileCount"`
		Size       int64  `json:"length"`
		Consumed   int64  `json:"spaceConsumed"`
		NameQuota  int64  `json:"quota"`
		SpaceQuota int64  `json:"spaceQuota"`
	}{it.shown, s.Folders, s.Files, s.Size, s.Consumed, s.Names.Limit, s.Space.Limit})
}
