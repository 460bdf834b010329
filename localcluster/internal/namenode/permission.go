package namenode

import (
	"cmp"
	osuser "os/user"
	"slices"
	"sync"
	"unique"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

const maxCachedUsers = 4096

type user struct {
	acl.Subject
	handle unique.Handle[string]
	super  bool
}

type userCache struct {
	mu     sync.RWMutex
	byName map[string]*user
}

func (ns *Namesystem) user(name string) *user {
	cache := &ns.users
	cache.mu.RLock()
	u := cache.byName[name]
	cache.mu.RUnlock()
	if u != nil {
		return u
	}
	u = &user{Subject: acl.Subject{Name: name, Groups: ns.groupsOf(name)}, handle: unique.Make(name)}
	u.super = name == ns.Superuser || slices.Contains(u.Groups, ns.supergroup)
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.byName == nil || len(cache.byName) == maxCachedUsers {
		cache.byName = map[string]*user{}
	}
	cache.byName[name] = u
	return u
}

// groupsOf asks the settings, and then the operating system, as Hadoop does.
func (ns *Namesystem) groupsOf(name string) []string {
	groups, ok := ns.staticGroups[name]
	if ok {
		return groups
	}
	account, err := osuser.Lookup(name)
	if err != nil {
		return nil
	}
	ids, _ := account.GroupIds() // a user whose groups cannot be read has none
	for _, id := range ids {
		if group, err := osuser.LookupGroupId(id); err == nil {
			groups = append(groups, group.Name)
		}
	}
	return groups
}

func (ns *Namesystem) getGroupsForUser(_ *ipc.Call, request *commonpb.GroupsRequest) (proto.Message, error) {
	return &commonpb.GroupsResponse{Groups: ns.user(request.GetUser()).Groups}, nil
}

func (o *op) unchecked() bool { return o.user.super || !o.permissions }

// check allows anything on a nil inode. A refusal names path.
func (o *op) check(n *inode, path string, want acl.Perm) error {
	if n == nil || o.unchecked() || o.user.Allows(want, n.owner.Value(), n.group.Value(), n.mode, n.acl()) {
		return nil
	}
	names := [...]string{"NONE", "EXECUTE", "WRITE", "WRITE_EXECUTE", "READ", "READ_EXECUTE", "READ_WRITE", "ALL"}
	return accessDenied.Errorf(`Permission denied: user=%s, access=%s, inode="%s":%s:%s:%s`,
		o.user.Name, names[want], path, n.owner.Value(), n.group.Value(), ModeString(n.dir != nil, uint32(n.mode)))
}

// ModeString returns a mode as ls prints it.
func ModeString(isDir bool, mode uint32) string {
	text := []byte("-rwxrwxrwx")
	for i := range 9 {
		if mode&(1<<i) == 0 {
			text[9-i] = '-'
		}
	}
	if isDir {
		text[0] = 'd'
	}
	if mode&stickyBit != 0 {
		text[9] = "Tt"[mode&1]
	}
	return string(text)
}

// checkTree checks every directory from t down.
func (o *op) checkTree(t target, want acl.Perm) error {
	return o.checkEach(t.node, func(n *inode) error {
		if n.dir == nil {
			return nil
		}
		return o.check(n, t.path, want)
	})
}

// checkEmptying checks that the user may delete everything below t.
func (o *op) checkEmptying(t target) error {
	return o.checkEach(t.node, func(n *inode) error {
		if n == t.node {
			return nil
		}
		return cmp.Or(o.check(n.parent, t.path, acl.All), o.checkSticky(n))
	})
}

func (o *op) checkEach(top *inode, check func(*inode) error) error {
	if top == nil || o.unchecked() {
		return nil
	}
	for n := range top.tree() {
		if err := check(n); err != nil {
			return err
		}
	}
	return nil
}

// checkUnlink checks that the user may take t out of its directory.
func (o *op) checkUnlink(t target) error {
	return cmp.Or(o.checkSticky(t.node), o.check(t.parent(), t.path, acl.Write))
}

func (o *op) checkSticky(n *inode) error {
	if n == nil || n.parent == nil || n.parent.mode&stickyBit == 0 || o.unchecked() ||
		n.parent.owner == o.user.handle || n.owner == o.user.handle {
		return nil
	}
	return accessDenied.Errorf("Permission denied by sticky bit setting: user=%s, inode=%s", o.user.Name, n.name)
}

// checkOwner applies even when permissions are off, as in Hadoop.
func (o *op) checkOwner(n *inode) error {
	if o.user.super || n.owner == o.user.handle {
		return nil
	}
	return accessDenied.Errorf("Permission denied. user=%s is not the owner of inode=%s", o.user.Name, cmp.Or(n.name, "/"))
}

func (o *op) checkSuperuser() error {
	if o.unchecked() {
		return nil
	}
	return accessDenied.Errorf("Access denied for user %s. Superuser privilege is required", o.user.Name)
}

// owned resolves a path for a change that only its owner may make.
func (o *op) owned(action, path string) (*inode, error) {
	t, err := existing(o.resolveForWrite(action, path))
	if err != nil {
		return nil, err
	}
	return t.node, o.checkOwner(t.node)
}

// permitted narrows the result of resolve to an inode that grants want.
func (o *op) permitted(want acl.Perm) func(target, error) (target, error) {
	return func(t target, err error) (target, error) {
		if err != nil {
			return t, err
		}
		return t, o.check(t.node, t.path, want)
	}
}

func (o *op) checkAccess(request *hdfspb.CheckAccessRequest) (proto.Message, error) {
	_, err := o.permitted(acl.Perm(request.GetPermissions()) & acl.All)(existing(o.resolve(request.GetPath())))
	return done(err)
}
