package acl

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// parse reads entries such as "user:bob:7 default:mask::5", with octal permissions.
func parse(text string) (l List) {
	for entry := range strings.FieldsSeq(text) {
		entry, isDefault := strings.CutPrefix(entry, "default:")
		parts := strings.Split(entry, ":")
		l = append(l, Entry{isDefault, Kind(slices.Index([]string{"user", "group", "mask", "other"}, parts[0])), parts[1], Perm(parts[2][0] - '0')})
	}
	return l
}

func TestEdits(t *testing.T) {
	const (
		plain   = "user::7 group::4 other::0"
		withBob = "user::7 user:bob:3 group::4 mask::7 other::0"
	)
	for _, c := range []struct {
		edit               func(List, List) (List, error)
		before, spec, want string
	}{
		{List.Modify, plain, "user:bob:3", withBob},
		{List.Modify, plain, "user:bob:3 mask::1", "user::7 user:bob:3 group::4 mask::1 other::0"},
		{List.Modify, plain, "default:group::5", plain + " default:user::7 default:group::5 default:other::0"},
		{List.Modify, plain, "default:mask::7", plain},
		{List.Modify, plain, "user:bob:1 user:bob:2", "multiple entries"},
		{List.Modify, plain, "other:bob:1", "must not have a name"},
		{List.Remove, withBob, "user:bob:0", "user::7 group::4 mask::4 other::0"},
		{List.Remove, withBob, "mask::0", "mask is required"},
		{List.Replace, withBob, plain, plain},
		{List.Replace, withBob, "user:bob:7", "entries are required"},
	} {
		got, err := c.edit(parse(c.before), parse(c.spec))
		if !strings.Contains(c.want, ":") {
			if !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("%s with %s: got the error %v, want %q", c.before, c.spec, err, c.want)
			}
		} else if !slices.Equal(got, parse(c.want)) || !slices.Equal(Join(got.Split()), got) {
			t.Errorf("%s with %s: got %v, %v, want %s", c.before, c.spec, got, err, c.want)
		}
	}
}

func TestInheritLimitsTheMaskByTheMode(t *testing.T) {
	mode, extended := Inherit(parse("default:user::7 default:user:bob:7 default:group::5 default:mask::7 default:other::1"), 0o644, false)
	if mode != 0o640 || !slices.Equal(extended, parse("user:bob:7 group::5")) {
		t.Errorf("got %o and %v", mode, extended)
	}
}

func TestFirstClassThatMatchesDecides(t *testing.T) {
	mode, extended := parse("user::4 user:bob:7 group::0 group:ops:2 mask::6 other::7").Split()
	for _, c := range []struct {
		subject Subject
		granted Perm
	}{
		{Subject{Name: "ann", Groups: []string{"ops"}}, Read},
		{Subject{Name: "bob"}, Read | Write},
		{Subject{Name: "cy", Groups: []string{"staff", "ops"}}, Write},
		{Subject{Name: "di", Groups: []string{"staff"}}, 0},
		{Subject{Name: "ed"}, All},
	} {
		for want := range All + 1 {
			if got := c.subject.Allows(want, "ann", "staff", mode, extended); got != (want&^c.granted == 0) {
				t.Errorf("%s asks for %o: got %v", c.subject.Name, want, got)
			}
		}
	}
}
