package shell

import (
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

func TestParseMode(t *testing.T) {
	for mode, want := range map[string]volume.Perm{
		"u+x,u-w": 0o540, "a+r,g+w": 0o664, "g=u": 0o660, "go=": 0o600, "u=rw+x-r": 0o340, "a+X": 0o640, "+t": 0o1640, "7": 0o007,
	} {
		if apply, ok := parseMode(mode); !ok || apply(0o640, false) != want {
			t.Errorf("%s does not turn 640 into %o", mode, uint16(want))
		}
	}
	for _, mode := range []string{"", "u", "4755", "u+s", "u+r g+r", "g=uo"} {
		if _, ok := parseMode(mode); ok {
			t.Errorf("%q was taken for a mode", mode)
		}
	}
}

func FuzzParsers(f *testing.F) {
	for _, seed := range []string{"u+rwX,go=u", "default:user:a:rwx,mask::", "0sQQ==", "8e", "200101000000-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if apply, ok := parseMode(text); ok && apply(0o1754, true) > 0o1777 {
			t.Errorf("the mode %q sets bits that do not exist", text)
		}
		if quota, err := parseQuota(text); err == nil && quota < 0 {
			t.Errorf("the quota %q is %d", text, quota)
		}
		_, _ = parseACL(text, len(text)%2 == 0)
		_, _ = decodeAttribute(text)
		checkpointTime(text)
	})
}
