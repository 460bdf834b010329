package shell

import (
	"cmp"
	"iter"
	"sync/atomic"
)

const (
	// siblingsAhead is how many folders are listed ahead of the walk at each of its levels.
	siblingsAhead = 16
	// maxAhead stops the folders that are listed ahead from having theirs listed too.
	maxAhead = 64
)

// A walker reads folders in Hadoop's order.
type walker struct {
	*run
	// ahead lists folders before the walk reaches them, which suits one that changes nothing.
	ahead bool
	// toRead says that the files will be opened.
	toRead bool
	// sorted gives a folder's entries by name, rather than as they come from the server.
	sorted bool
	// group, if set, is shown entries before they are visited: all of a sorted folder's, or else
	// groupSize at a time. It may reorder them.
	group func([]*item)

	unread atomic.Int32 // listings that have been started, but not reached
}

const groupSize = 100

type page struct {
	items []*item
	err   error
}

// list starts to fetch a folder's entries, at most two pages ahead of their reader.
func (w *walker) list(folder *item) {
	pages := make(chan page, 1)
	folder.listing = pages
	w.unread.Add(1)
	go func() {
		defer close(pages)
		prefix := folder.prefix()
		for statuses, err := range folder.vol.List(w.ctx, folder.Status, w.toRead) {
			block, items := make([]item, len(statuses)), make([]*item, len(statuses))
			for i := range statuses {
				it := &block[i]
				*it = item{vol: folder.vol, name: statuses[i].Name, shown: statuses[i].Name, Status: &statuses[i]}
				if folder.shown != folder.name {
					it.shown = prefix + it.base()
				}
				if w.ahead && it.isFolder() && w.unread.Load() < maxAhead {
					w.list(it)
				}
				items[i] = it
			}
			select {
			case pages <- page{items, err}:
			case <-w.ctx.Done():
				return
			}
		}
	}()
}

// entries yields what a folder holds. An error comes last.
func (w *walker) entries(folder *item) iter.Seq2[*item, error] {
	return func(yield func(*item, error) bool) {
		if folder.listing == nil {
			w.list(folder)
		}
		w.unread.Add(-1)
		pages := folder.listing
		folder.listing = nil
		var held []*item
		for {
			p, more := receive(w.run, pages)
			held = append(held, p.items...)
			if more && p.err == nil && (w.sorted || w.group != nil && len(held)%groupSize != 0) {
				continue
			}
			if !w.yieldAll(held, yield) {
				return
			}
			if held = nil; p.err != nil || w.stopped() {
				yield(nil, cmp.Or(p.err, w.ctx.Err()))
				return
			}
			if !more {
				return
			}
		}
	}
}

func (w *walker) yieldAll(items []*item, yield func(*item, error) bool) bool {
	size := groupSize
	if w.sorted {
		sortByName(items)
		size = len(items)
	}
	next, started := 0, 0 // the first item not yet looked at, and the folders between here and it
	for i := 0; i < len(items) && !w.stopped(); i++ {
		if w.group != nil && i%size == 0 {
			w.group(items[i:min(i+size, len(items))])
		}
		for ; w.ahead && next < len(items) && started < siblingsAhead; next++ {
			if it := items[next]; it.isFolder() {
				if started++; it.listing == nil {
					w.list(it)
				}
			}
		}
		if items[i].isFolder() {
			started--
		}
		if !yield(items[i], nil) {
			return false
		}
	}
	return true
}

// tree visits an item, and then all that is below it.
func (w *walker) tree(it *item, visit func(*item) error) error {
	if err := visit(it); err != nil || !it.isFolder() {
		return err
	}
	return w.below(it, func(entry *item) error { return w.tree(entry, visit) })
}

// below visits a folder's entries, and reports their errors.
func (w *walker) below(folder *item, visit func(*item) error) error {
	for entry, err := range w.entries(folder) {
		if err != nil {
			return err
		}
		w.fail(visit(entry))
	}
	return nil
}

// show visits what the patterns match, and with recursive all that is below it, for a verb that
// only prints.
func (r *run) show(args []string, recursive bool, visit func(*item) error) error {
	if !recursive {
		return r.eachMatch(args, visit)
	}
	w := &walker{run: r, ahead: true}
	return r.eachMatch(args, func(root *item) error {
		return w.tree(root, func(it *item) error {
			r.stopIfUnheard()
			return visit(it)
		})
	})
}

// change is like show, for a verb that alters each item and may print a line for it. A folder is
// altered before it is listed, and its files side by side.
func (r *run) change(args []string, recursive bool, alter func(*item) (string, error)) error {
	w := &walker{run: r}
	return r.eachMatch(args, func(root *item) error {
		visit := func(it *item) error {
			if !it.isFolder() || !recursive {
				r.startLine(func() (string, error) { return alter(it) })
				return nil
			}
			_, err := alter(it)
			return err
		}
		if root.isFolder() {
			r.wait() // What it permits may decide the fate of other operands.
			defer r.wait()
		}
		if !recursive {
			return visit(root)
		}
		return w.changeTree(root, visit)
	})
}

// changeTree is like tree, but does not leave it by a link.
func (w *walker) changeTree(it *item, visit func(*item) error) error {
	if err := visit(it); err != nil || !it.isFolder() {
		return err
	}
	return w.below(it, func(entry *item) error {
		if entry.IsLocalLink {
			return nil
		}
		return w.changeTree(entry, visit)
	})
}
