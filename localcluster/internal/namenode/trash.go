package namenode

import (
	"slices"
	"time"
)

const checkpointLayout = "060102150405"

// emptyTrash is Hadoop's trash emptier. For each user, it deletes checkpoints
// that are older than the trash interval, and makes one of Current.
func (o *op) emptyTrash() error {
	if err := o.checkWritable("empty", "the trash"); err != nil {
		return err
	}
	now := time.UnixMilli(o.now)
	for home := range o.root.child("user").children() {
		trash := home.child(".Trash")
		for _, n := range slices.Collect(trash.children()) {
			if o.checkNoSnapshots(n) != nil {
				continue
			}
			taken, err := time.ParseInLocation(checkpointLayout, n.name[:min(len(n.name), len(checkpointLayout))], time.Local)
			if err == nil && now.Sub(taken) > o.trashInterval {
				o.remove(n)
			} else if name := now.Format(checkpointLayout); n.name == "Current" && trash.child(name) == nil {
				o.move(n, trash, name)
			}
		}
	}
	return nil
}
