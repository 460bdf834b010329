package streaming

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

// A splitRequest is what the runtime wants of an input format's Splits.
type splitRequest struct {
	inputs []string
	size   splitSizer

	// A built-in format sets these.
	mapFiles    bool // a MapFile stands for its data
	memory      int  // for each core, to decode a split in
	taskForEach bool // small splits are not to share tasks
}

// A splitSizer returns the length to cut a file to, given that of all files.
type splitSizer func(total int64, file storage.Info) int64

// splitSlop is how much longer than the others a file's last split may be.
const splitSlop = 1.1

// FileSplits is for an [InputFormat] to call in Splits. It lists the job's input
// files by Hadoop's rules, and cuts those for which canSplit is true; the others,
// and all if canSplit is nil, are one split each.
func (t *Task) FileSplits(canSplit func(uri string) bool) ([]Split, error) {
	if t.planning == nil {
		return nil, errors.New("FileSplits was called outside an input format's Splits")
	}
	files, err := t.listInputs(t.planning.inputs)
	if err != nil {
		return nil, err
	}
	var total int64
	for _, file := range files {
		total += file.Size
	}
	var splits []Split
	for _, file := range files {
		rest := Split{Path: file.Path.URI(), Length: file.Size}
		if canSplit != nil && canSplit(rest.Path) {
			size := max(t.planning.size(total, file), 1)
			if len(splits)+int(file.Size/size) > maxSplits {
				return nil, fmt.Errorf("splits of %d bytes would be more than %d: raise %s", size, maxSplits, maxSplitSetting)
			}
			for float64(rest.Length)/float64(size) > splitSlop {
				splits = append(splits, Split{Path: rest.Path, Start: rest.Start, Length: size})
				rest.Start, rest.Length = rest.Start+size, rest.Length-size
			}
		}
		splits = append(splits, rest)
	}
	return splits, nil
}

const (
	maxSplits        = 10_000_000
	recursiveSetting = "mapreduce.input.fileinputformat.input.dir.recursive"
)

// listInputs returns the files of each input in turn.
func (t *Task) listInputs(inputs []string) ([]storage.Info, error) {
	if len(inputs) == 0 {
		return nil, errors.New("the job has no input")
	}
	var files []storage.Info
	for _, input := range inputs {
		matches, err := t.matchInput(input)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			if files, err = t.appendFiles(files, match, true); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// matchInput takes an input as a name if there is such a file, since a shell has
// often expanded it already, and otherwise as a comma-separated list of globs.
func (t *Task) matchInput(input string) ([]storage.Info, error) {
	paths := t.runtime.Job.Paths
	path, err := paths.Resolve(input)
	if err != nil {
		return nil, err
	}
	switch info, err := path.FS.Stat(t.runtime, path.Name); {
	case err == nil && info.Kind != storage.Folder && isHidden(info):
		return nil, missingInput(fmt.Sprintf("input path %s is hidden: jobs skip names that start with _ or a dot", path))
	case err == nil:
		return []storage.Info{info}, nil
	case !storage.IsMissing(err) && !storage.HasGlob(input) && !strings.Contains(input, ","):
		return nil, err
	}

	var matches []storage.Info
	if items := storage.SplitList(input); len(items) > 1 {
		for _, item := range items {
			found, err := t.matchInput(item)
			if err != nil {
				return nil, err
			}
			matches = append(matches, found...)
		}
		return matches, nil
	}
	if !storage.HasGlob(input) {
		return nil, missingInput(fmt.Sprintf("input path does not exist: %s", path))
	}
	found, err := paths.Glob(t.runtime, input)
	for _, info := range found {
		if !isHidden(info) {
			matches = append(matches, info)
		}
	}
	if err == nil && len(matches) == 0 {
		err = missingInput(fmt.Sprintf("input pattern %s matches 0 files", path))
	}
	return matches, err
}

// missingInput says that an input does not lead to a file that a job may read.
type missingInput string

func (e missingInput) Error() string { return string(e) }
func (missingInput) Unwrap() error   { return fs.ErrNotExist }

func isHidden(info storage.Info) bool { return strings.ContainsAny(info.Path.Base()[:1], "._") }

// appendFiles appends a file, or the files in a folder.
func (t *Task) appendFiles(files []storage.Info, info storage.Info, named bool) ([]storage.Info, error) {
	t.KeepAlive()
	switch {
	case info.Kind == storage.Regular:
		return append(files, info), nil
	case info.Kind == storage.Special:
		return nil, fmt.Errorf("input %s is a pipe, a device or a broken link, and not a regular file", info.Path)
	case t.planning.mapFiles:
		if data, ok := t.mapFileData(info.Path); ok {
			return append(files, data), nil
		}
	}
	switch {
	case named || t.settings.Bool(recursiveSetting, false):
	case t.settings.Bool("mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs", false):
		return files, nil
	default:
		return nil, missingInput(fmt.Sprintf("not a file: %s; to read the directories inside an input, add -D %s=true", info.Path, recursiveSetting))
	}
	entries, err := info.Path.FS.List(t.runtime, info.Path.Name)
	start := len(files)
	for _, entry := range entries {
		if err == nil && !isHidden(entry) {
			files, err = t.appendFiles(files, entry, false)
		}
	}
	if err == nil && named {
		storage.SortByName(files[start:])
	}
	return files, err
}

// mapFileData returns the data file of a folder that is a MapFile.
func (t *Task) mapFileData(dir storage.Path) (storage.Info, bool) {
	data, dataErr := dir.FS.Stat(t.runtime, dir.Join(seqfile.MapDataName).Name)
	_, indexErr := dir.FS.Stat(t.runtime, dir.Join(seqfile.MapIndexName).Name)
	return data, dataErr == nil && indexErr == nil && data.Kind == storage.Regular
}
