package volume

import (
	"os/user"
	"strconv"
	"sync"
)

// accounts remembers the names of the machine's users and groups.
type accounts struct {
	mu    sync.Mutex
	names map[account]string
}

type account struct {
	id      uint32
	isGroup bool
}

// name returns the number of an account that has no name.
func (a *accounts) name(of account) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	name, known := a.names[of]
	if known {
		return name
	}
	name = strconv.FormatUint(uint64(of.id), 10)
	if of.isGroup {
		if found, err := user.LookupGroupId(name); err == nil {
			name = found.Name
		}
	} else if found, err := user.LookupId(name); err == nil {
		name = found.Username
	}
	if a.names == nil {
		a.names = map[account]string{}
	}
	a.names[of] = name
	return name
}

// lookUpIDs takes names or numbers, and gives -1 for "".
func lookUpIDs(owner, group string) (uid, gid int, err error) {
	uid, gid = -1, -1
	if owner != "" {
		found, lookUpErr := user.Lookup(owner)
		if lookUpErr == nil {
			owner = found.Uid
		}
		if uid, err = strconv.Atoi(owner); err != nil {
			return 0, 0, user.UnknownUserError(owner)
		}
	}
	if group != "" {
		found, lookUpErr := user.LookupGroup(group)
		if lookUpErr == nil {
			group = found.Gid
		}
		if gid, err = strconv.Atoi(group); err != nil {
			return 0, 0, user.UnknownGroupError(group)
		}
	}
	return uid, gid, nil
}
