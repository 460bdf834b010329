package shell

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// A trash folder holds Current, which mirrors the paths of what was deleted, and checkpoints: former
// Currents, named after the local time at which they were set aside.
const (
	currentTrash     = "Current"
	checkpointLayout = "060102150405"
)

func (r *run) clientTrashInterval() (time.Duration, error) {
	settings := r.Settings.Reader()
	minutes := settings.Float("fs.trash.interval", 0)
	return time.Duration(max(minutes, 0) * float64(time.Minute)), settings.Err()
}

// moveToTrash returns where the item went, or nil if it is to be deleted for good.
func (r *run) moveToTrash(it *item) (*item, error) {
	onServer, err := it.vol.TrashInterval(r.ctx)
	onClient, settingErr := r.clientTrashInterval()
	if err = cmp.Or(err, settingErr); err != nil || onServer+onClient == 0 {
		return nil, err
	}
	folder, err := it.vol.Trash(r.ctx, it.Status)
	if err != nil {
		return nil, err
	}
	trash := at(it.vol, folder)
	if trash.holds(it) {
		return nil, nil
	}
	if it.holds(trash) {
		return nil, failuref(`Cannot move "%s" to the trash, as it contains the trash. Consider using -skipTrash option`, it.uri())
	}
	target := at(it.vol, path.Join(folder, currentTrash, it.name))
	parent, err := r.makeTrashFolder(target.parent())
	if err == nil {
		target = parent.child(it.base())
		err = it.vol.Rename(r.ctx, it.name, target.name, volume.ToTrash)
	}
	for errors.Is(err, fs.ErrExist) && parent != nil {
		target = parent.child(it.base() + freshSuffix())
		err = it.vol.Rename(r.ctx, it.name, target.name, volume.ToTrash)
	}
	if errors.Is(err, fs.ErrNotExist) || isUnreachable(err) {
		return nil, err
	} else if err != nil {
		return nil, failuref("Failed to move %s to trash %s: %s", it.uri(), target.uri(), message(err))
	}
	return target, nil
}

// freshSuffix tells a name from an earlier one in the trash.
func freshSuffix() string { return strconv.FormatInt(time.Now().UnixMilli(), 10) }

// makeTrashFolder goes round a deleted file that stands where a folder is needed.
func (r *run) makeTrashFolder(folder *item) (*item, error) {
	err := folder.vol.MkdirAll(r.ctx, folder.name, 0o700)
	if err == nil {
		return folder, nil
	}
	for above := folder; path.Dir(above.name) != above.name && !above.isFolder(); above = above.parent() {
		if r.refresh(above) == nil && above.exists() && !above.isFolder() && strings.Contains(above.name, "/"+currentTrash+"/") {
			return r.makeTrashFolder(at(folder.vol, above.name+freshSuffix()+strings.TrimPrefix(folder.name, above.name)))
		}
	}
	return nil, err
}

var expungeVerb = &verb{
	name: "expunge", usage: "[-immediate] [-fs <path>]", max: none,
	help: "Delete the trash's checkpoints that are older than fs.trash.interval,\nand make a new one of what was deleted since the last.",
	flags: options.Table{
		{Name: "immediate", Help: "empty the trash, whatever its age"},
		{Name: "fs", Arg: "URI", Help: "the file system, if it is not the default one"},
	},
	run: expunge,
}

func expunge(r *run, _ []string) error {
	where, err := r.locate(cmp.Or(r.flags["fs"], "/"))
	if err != nil {
		return err
	}
	folder, err := where.Volume.Trash(r.ctx, nil)
	interval, settingErr := r.clientTrashInterval()
	trash := at(where.Volume, folder)
	if err = cmp.Or(err, settingErr); err == nil {
		err = r.refresh(trash)
	}
	if err != nil || !trash.isFolder() {
		return err
	}
	return (&walker{run: r, sorted: true}).below(trash, func(it *item) error {
		made, isCheckpoint := checkpointTime(it.base())
		switch {
		case it.base() == currentTrash && !r.has("immediate"):
			return r.checkpoint(it)
		case it.base() == currentTrash, isCheckpoint && (r.has("immediate") || time.Since(made) > interval):
			return it.vol.Remove(r.ctx, it.name, true)
		}
		return nil
	})
}

func (r *run) checkpoint(current *item) error {
	name := current.parent().child(time.Now().Format(checkpointLayout)).name
	err := current.vol.Rename(r.ctx, current.name, name, volume.Move)
	for attempt := 1; errors.Is(err, fs.ErrExist); attempt++ {
		err = current.vol.Rename(r.ctx, current.name, name+"-"+strconv.Itoa(attempt), volume.Move)
	}
	return err
}

// checkpointTime also reads the names without seconds that old releases gave.
func checkpointTime(name string) (made time.Time, ok bool) {
	digits, _, _ := strings.Cut(name, "-")
	if len(digits) == len(checkpointLayout)-2 {
		digits += "00"
	}
	made, err := time.ParseInLocation(checkpointLayout, digits, time.Local)
	return made, err == nil
}
