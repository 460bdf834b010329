package writable_test

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/writable"
)

// A goldenValue is one line of values.tsv, which interop/writable has Hadoop
// write. A dash stands for something that the Java class does not define.
type goldenValue struct {
	literal, data, hash, order, text string
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readGolden() map[string][]goldenValue {
	byKind := map[string][]goldenValue{}
	for line := range strings.Lines(string(must(os.ReadFile("../testdata/writable/values.tsv")))) {
		f := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		byKind[f[0]] = append(byKind[f[0]], goldenValue{f[1], f[2], f[3], f[4], f[5]})
	}
	return byKind
}

func fromJSON[T any](literal string) (v T) {
	return *must(&v, json.Unmarshal([]byte(literal), &v))
}

func fromHex[T ~string | ~[]byte](literal string) T { return T(must(hex.DecodeString(literal))) }

func fromFloat[T float32 | float64](literal string) T {
	return T(must(strconv.ParseFloat(literal, 64)))
}

func golden[T any](parse func(literal string) T) func(*testing.T, []goldenValue) {
	return func(t *testing.T, values []goldenValue) {
		c := codecOf[T](t)
		var previous T
		for i, g := range values {
			expect := func(what, got, want string) {
				if want != "-" && got != want {
					t.Errorf("%s of %s = %s, Java has %s", what, g.literal, got, want)
				}
			}
			v, data := parse(g.literal), fromHex[[]byte](g.data)
			var decoded T
			if err := c.Unmarshal(data, &decoded); err != nil {
				t.Fatal(err)
			}
			for _, v := range []*T{&v, &decoded} {
				expect("Append", hex.EncodeToString(c.Append(nil, v)), g.data)
				expect("Hash", strconv.Itoa(int(c.Hash(v))), g.hash)
				expect("AppendText", hex.EncodeToString(c.AppendText(nil, v)), g.text)
			}
			class := writable.ForClass(c.Class())
			if class.Known() {
				expect("Class.AppendText", hex.EncodeToString(must(class.AppendText(nil, data))), g.text)
			}
			if g.order != "-" {
				expect("Compare", strconv.Itoa(cmp.Compare(c.Compare(&v, &previous), 0)), g.order)
				if c.Orderable() {
					expect("sort key order", strconv.Itoa(bytes.Compare(c.AppendOrdered(nil, &v), c.AppendOrdered(nil, &previous))), g.order)
				}
				if class.Known() {
					order := must(class.Compare(data, fromHex[[]byte](values[i-1].data)))
					expect("Class.Compare", strconv.Itoa(cmp.Compare(order, 0)), g.order)
				}
			}
			previous = v
		}
	}
}

type employee struct {
	Name   string
	Salary int64 `writable:"desc"`
	ID     writable.VInt
}

type note struct{ text string }

func (n *note) Write(out *writable.DataOutput)    { out.WriteUTF(n.text) }
func (n *note) ReadFields(in *writable.DataInput) { n.text = in.ReadUTF() }
func (n *note) String() string                    { return n.text }

type mixedMap = writable.Map[writable.Any, writable.Any]

func newMixedMap(string) mixedMap {
	return mixedMap{
		must(writable.AnyOf(int32(1))):         must(writable.AnyOf(int16(2))),
		must(writable.AnyOf(int64(3))):         must(writable.AnyOf(writable.Map[string, int32]{"x": 1})),
		must(writable.AnyOf(writable.VInt(4))): must(writable.AnyOf(writable.Null{})),
	}
}

func TestGolden(t *testing.T) {
	checks := map[string]func(*testing.T, []goldenValue){
		"boolean":   golden(fromJSON[bool]),
		"byte":      golden(fromJSON[int8]),
		"short":     golden(fromJSON[int16]),
		"int":       golden(fromJSON[int32]),
		"long":      golden(fromJSON[int64]),
		"vint":      golden(fromJSON[writable.VInt]),
		"vlong":     golden(fromJSON[writable.VLong]),
		"float":     golden(fromFloat[float32]),
		"double":    golden(fromFloat[float64]),
		"text":      golden(fromHex[string]),
		"bytes":     golden(fromHex[[]byte]),
		"utf8":      golden(fromHex[writable.UTF8]),
		"md5":       golden(func(s string) writable.MD5Hash { return md5.Sum(fromHex[[]byte](s)) }),
		"note":      golden(func(s string) note { return note{fromHex[string](s)} }),
		"null":      golden(fromJSON[writable.Null]),
		"employee":  golden(fromJSON[employee]),
		"texts":     golden(fromJSON[writable.Array[string]]),
		"booleans":  golden(fromJSON[writable.ArrayPrimitive[bool]]),
		"int8s":     golden(fromJSON[writable.ArrayPrimitive[int8]]),
		"chars":     golden(fromJSON[writable.ArrayPrimitive[uint16]]),
		"shorts":    golden(fromJSON[writable.ArrayPrimitive[int16]]),
		"ints":      golden(fromJSON[writable.ArrayPrimitive[int32]]),
		"longs":     golden(fromJSON[writable.ArrayPrimitive[int64]]),
		"floats":    golden(fromJSON[writable.ArrayPrimitive[float32]]),
		"doubles":   golden(fromJSON[writable.ArrayPrimitive[float64]]),
		"map":       golden(fromJSON[writable.Map[string, float64]]),
		"sortedmap": golden(fromJSON[writable.SortedMap[string, float64]]),
		"mixedmap":  golden(newMixedMap),
	}
	values := readGolden()
	if len(values) != len(checks) {
		t.Fatalf("the golden file has %d kinds of value, want %d", len(values), len(checks))
	}
	for kind, values := range values {
		t.Run(kind, func(t *testing.T) { checks[kind](t, values) })
	}
}
