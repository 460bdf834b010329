package writable_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/writable"
)

func errorOf[T any]() error {
	_, err := writable.For[T]()
	return err
}

type (
	tree          struct{ Children []tree }
	writeOnly     struct{}
	valueReceiver struct{ N int32 }
	oddCompare    int32
)

func (writeOnly) Write(*writable.DataOutput)         {}
func (valueReceiver) Write(*writable.DataOutput)     {}
func (valueReceiver) ReadFields(*writable.DataInput) {}
func (oddCompare) CompareTo(int32) bool              { return false }

func TestUnsupportedTypes(t *testing.T) {
	for want, err := range map[string]error{
		"field hidden: it is unexported":             errorOf[struct{ hidden int }](),
		"field A: field B: chan int has no Writable": errorOf[struct{ A struct{ B chan int } }](),
		"field M: map[string]int has no Writable":    errorOf[struct{ M map[string]int }](),
		"field P: *int is a pointer":                 errorOf[struct{ P *int }](),
		"Java has no unsigned integers":              errorOf[uint32](),
		"error has no Writable":                      errorOf[error](),
		"contains itself":                            errorOf[tree](),
		"needs both Write":                           errorOf[writeOnly](),
		"needs a pointer receiver":                   errorOf[valueReceiver](),
		"CompareTo of writable_test.oddCompare must": errorOf[oddCompare](),
		"needs a JavaClass method to be in a map":    errorOf[writable.Map[string, employee]](),
		"can only be the key or value of a Map":      errorOf[struct{ A writable.Any }](),
		"field MD5Hash: an embedded type's String method": errorOf[struct {
			writable.MD5Hash
			Extra int
		}](),
		"field note: an embedded type's Write method": errorOf[struct {
			note
			Extra int
		}](),
		`field N: unknown tag writable:"descending"`: errorOf[struct {
			N int `writable:"descending"`
		}](),
		`field N: it is tagged "desc", but []int has no order`: errorOf[struct {
			N []int `writable:"desc"`
		}](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// byLength and byLastDigit replace their defaults, one through each form of CompareTo.
type (
	byLength    string
	byLastDigit int
)

func (s byLength) CompareTo(other byLength) int         { return cmp.Compare(len(s), len(other)) }
func (s byLength) HashCode() int32                      { return int32(len(s)) }
func (s byLength) String() string                       { return "<" + string(s) + ">" }
func (byLength) JavaClass() string                      { return "com.example.Word" }
func (n *byLastDigit) CompareTo(other *byLastDigit) int { return cmp.Compare(*n%10, *other%10) }

func TestMethodsReplaceDefaults(t *testing.T) {
	word := codecOf[byLength](t)
	if word.Compare(new(byLength("z")), new(byLength("aa"))) >= 0 || word.Orderable() || word.Class() != "com.example.Word" {
		t.Error("the methods of a named string were not used")
	}
	type pair struct {
		Word   byLength
		Number byLastDigit `writable:"desc"`
	}
	c := codecOf[pair](t)
	ascending := []pair{{"z", 9}, {"a", 18}, {"aa", 9}}
	for i := 1; i < len(ascending); i++ {
		if c.Compare(&ascending[i-1], &ascending[i]) >= 0 {
			t.Errorf("%v does not sort before %v", ascending[i-1], ascending[i])
		}
	}
	if c.Orderable() {
		t.Error("a struct that holds a CompareTo method is Orderable")
	}
	if got := string(c.AppendText(nil, &ascending[2])); got != "<aa>\t9" {
		t.Errorf("text = %q", got)
	}
	if got := c.Hash(&ascending[2]); got != 31*2+9 {
		t.Errorf("hash = %d", got)
	}
}

// appender's ReadFields is right only if it starts from zero.
type appender struct{ seen []int32 }

func (a *appender) Write(out *writable.DataOutput)    { out.WriteInt(a.seen[0]) }
func (a *appender) ReadFields(in *writable.DataInput) { a.seen = append(a.seen, in.ReadInt()) }

func TestHandWrittenDefaults(t *testing.T) {
	c := codecOf[appender](t)
	v := appender{[]int32{1, 2}}
	if err := c.Unmarshal([]byte{0, 0, 0, 7}, &v); err != nil || len(v.seen) != 1 {
		t.Fatalf("decoded %v, %v", v, err)
	}
	if got := string(c.AppendText([]byte("x"), &v)); got != "x00 00 00 07" {
		t.Errorf("text = %q", got)
	}
	if c.Hash(&v) != writable.HashBytes([]byte{0, 0, 0, 7}) || c.Comparable() || c.Orderable() {
		t.Error("a hand-written Writable should hash as its bytes, and have no order")
	}
}

func TestUnwritableValues(t *testing.T) {
	c := codecOf[note](t)
	if _, err := c.Marshal(nil, &note{strings.Repeat("x", 65535)}); err != nil {
		t.Error(err)
	}
	for _, text := range []string{strings.Repeat("x", 65536), strings.Repeat("\x00", 32768), "caf\xe9"} {
		got, err := c.Marshal([]byte("kept"), &note{text})
		if _, ok := errors.AsType[*writable.EncodeError](err); !ok || string(got) != "kept" {
			t.Errorf("Marshal(%.10q) = %.10q, %v", text, got, err)
		}
	}
}
