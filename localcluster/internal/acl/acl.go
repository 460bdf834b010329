// Package acl holds the rules of HDFS's access control lists, which follow the
// POSIX draft.
//
// An inode stores its ACL in two parts, as in Hadoop. The mode's three triplets
// are the owner, the mask (or the group, where there is no mask) and other. The
// extended entries are all the rest.
package acl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxEntries limits the access entries, and the default entries, of one inode.
const MaxEntries = 32

// Perm is a set of rwx bits.
type Perm uint8

// The permissions.
const (
	Execute Perm = 1 << iota
	Write
	Read
	All = Read | Write | Execute
)

// Kind says whom an entry is for. The values are those of Hadoop's protocol.
type Kind uint8

// The kinds, in the order in which entries are sorted.
const (
	User Kind = iota
	Group
	Mask
	Other
)

// Entry is one line of an ACL.
type Entry struct {
	Default bool // inherited by a directory's new children, and not enforced
	Kind    Kind
	Name    string // empty for the inode's own owner and group
	Perm    Perm
}

func compare(a, b Entry) int {
	if a.Default != b.Default {
		if a.Default {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

// List is a whole ACL, or a part of one. It is never changed in place.
type List []Entry

func (l List) find(key Entry) (Entry, bool) {
	if i := slices.IndexFunc(l, func(e Entry) bool { return compare(e, key) == 0 }); i >= 0 {
		return l[i], true
	}
	return Entry{}, false
}

func (l List) without(drop func(Entry) bool) List { return slices.DeleteFunc(slices.Clone(l), drop) }

// Access returns the entries that are enforced.
func (l List) Access() List { return l.without(func(e Entry) bool { return e.Default }) }

// Defaults returns the entries that are inherited.
func (l List) Defaults() List { return l.without(func(e Entry) bool { return !e.Default }) }

// Join returns the whole ACL of an inode.
func Join(mode uint16, extended List) List {
	middle := Group
	if len(extended) > 0 && !extended[0].Default {
		middle = Mask
	}
	whole := append(List{
		{Kind: User, Perm: Perm(mode>>6) & All},
		{Kind: middle, Perm: Perm(mode>>3) & All},
		{Kind: Other, Perm: Perm(mode) & All},
	}, extended...)
	slices.SortFunc(whole, compare)
	return whole
}

// Split is the inverse of Join, for the nine permission bits.
func (l List) Split() (mode uint16, extended List) {
	middle := Group
	if _, ok := l.find(Entry{Kind: Mask}); ok {
		middle = Mask
	}
	for _, e := range l {
		if !e.Default && e.Name == "" && (e.Kind == User || e.Kind == middle || e.Kind == Other) {
			mode = mode<<3 | uint16(e.Perm)
		} else {
			extended = append(extended, e)
		}
	}
	return mode, extended
}

// Inherit returns the mode and extended entries of an inode that is created with
// mode under a directory with default entries.
func Inherit(defaults List, mode uint16, isDir bool) (uint16, List) {
	whole := slices.Clone(defaults)
	for i := range whole {
		whole[i].Default = false
	}
	if isDir {
		whole = append(whole, defaults...)
	}
	allowed, extended := whole.Split()
	return mode &^ (0o777 &^ allowed), extended
}

// Modify adds the entries of spec, in place of any for the same user or group.
func (l List) Modify(spec List) (List, error) {
	kept := l.without(func(e Entry) bool { _, ok := spec.find(e); return ok })
	return complete(append(kept, spec...), spec)
}

// Replace puts spec in place of the access entries, the defaults, or both.
func (l List) Replace(spec List) (List, error) {
	kept := l.without(func(e Entry) bool { return spec.hasScope(e.Default) })
	return complete(append(kept, spec...), spec)
}

// Remove drops the entries that spec names.
func (l List) Remove(spec List) (List, error) {
	removed := spec.without(func(e Entry) bool { _, ok := l.find(e); return !ok })
	return complete(l.without(func(e Entry) bool { _, ok := spec.find(e); return ok }), removed)
}

// Minimal returns the three entries that a mode alone can hold.
func (l List) Minimal() List {
	return l.without(func(e Entry) bool { return e.Default || e.Name != "" || e.Kind == Mask })
}

func (l List) hasScope(isDefault bool) bool {
	return slices.ContainsFunc(l, func(e Entry) bool { return e.Default == isDefault })
}

// complete fills in what follows from an edit of the entries changed, and checks
// the result.
func complete(l, changed List) (List, error) {
	scopes := []bool{false, true}
	if !slices.ContainsFunc(l, func(e Entry) bool { return e.Default && e.Kind != Mask }) {
		l, scopes = l.Access(), scopes[:1] // a mask alone starts no default ACL
	}
	for _, isDefault := range scopes {
		for _, kind := range []Kind{User, Group, Other} {
			if _, ok := l.find(Entry{Default: isDefault, Kind: kind}); ok {
				continue
			}
			access, ok := l.find(Entry{Kind: kind})
			if !ok {
				return nil, errors.New("the user, group and other entries are required")
			}
			l = append(l, Entry{Default: true, Kind: kind, Perm: access.Perm})
		}
		if changed.hasScope(isDefault) {
			var err error
			if l, err = withMask(l, changed, isDefault); err != nil {
				return nil, err
			}
		}
	}
	slices.SortFunc(l, compare)
	return l, l.validate()
}

// withMask recomputes a scope's mask, unless the edit itself set it.
func withMask(l, changed List, isDefault bool) (List, error) {
	mask, named := Entry{Default: isDefault, Kind: Mask}, false
	for _, e := range l {
		if e.Default == isDefault && (e.Kind == Group || e.Name != "") {
			mask.Perm |= e.Perm
			named = named || e.Name != ""
		}
	}
	_, present := l.find(mask)
	_, edited := changed.find(mask)
	switch {
	case edited && named && !present:
		return nil, errors.New("mask is required and cannot be deleted")
	case edited, !named && !present:
		return l, nil
	}
	return append(l.without(func(e Entry) bool { return compare(e, mask) == 0 }), mask), nil
}

func (l List) validate() error {
	for _, scope := range []List{l.Access(), l.Defaults()} {
		if len(scope) > MaxEntries {
			return fmt.Errorf("ACL has %d entries, which exceeds maximum of %d", len(scope), MaxEntries)
		}
	}
	for i, e := range l {
		if i > 0 && compare(l[i-1], e) == 0 {
			return errors.New("multiple entries with same scope, type and name")
		}
		if e.Name != "" && e.Kind >= Mask {
			return fmt.Errorf("this entry type must not have a name: %s", e.Name)
		}
	}
	return nil
}

// Subject is who asks for access.
type Subject struct {
	Name   string
	Groups []string
}

// Allows reports whether an inode grants all of want.
func (s Subject) Allows(want Perm, owner, group string, mode uint16, extended List) bool {
	grants := func(p Perm) bool { return p&want == want }
	mask := Perm(mode >> 3)
	if s.Name == owner {
		return grants(Perm(mode >> 6))
	}
	if len(extended) == 0 || extended[0].Default {
		if slices.Contains(s.Groups, group) {
			return grants(mask)
		}
		return grants(Perm(mode))
	}
	inAGroup := false
	for _, e := range extended {
		switch {
		case e.Default:
		case e.Kind == User && e.Name == s.Name:
			return grants(e.Perm & mask)
		case e.Kind == Group && slices.Contains(s.Groups, cmp.Or(e.Name, group)):
			if grants(e.Perm & mask) {
				return true
			}
			inAGroup = true
		}
	}
	return !inAGroup && grants(Perm(mode))
}
