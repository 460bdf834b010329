//go:build interop

// Package writable_test checks package writable against Hadoop's own classes.
package writable_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/writable"
)

const goldenFile = "../../testdata/writable/values.tsv"

// The columns of Describe.java, and its mark for what a class does not define.
const (
	bytesColumn = iota
	hashColumn
	orderColumn
	textColumn
	columns

	undefined = "-"
)

type description [columns]string

// matches reports whether Java's description agrees with ours, as far as its version defines one.
func (ours description) matches(java []string, class string, version hadoop.Version) bool {
	for i, want := range java[len(java)-columns:] {
		// Hadoop 2.6 compares floats with < and ==, which is no order for NaN, and equates the zeros.
		oldFloatOrder := i == orderColumn && version == hadoop.V2 && (class == "float" || class == "double")
		if want != undefined && want != ours[i] && !oldFloatOrder {
			return false
		}
	}
	return true
}

func lines(b []byte) []string { return strings.Split(strings.TrimSuffix(string(b), "\n"), "\n") }

// The tests of package writable check the golden file, so a Hadoop that agrees with it agrees with them.
func TestJavaWrites(t *testing.T) {
	hadoop.Golden(t, goldenFile, hadoop.V3.Require(t).MustCompile(t, "java").MustRun(t, "WriteValues"))
	golden, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	old := lines(hadoop.V2.Require(t).MustCompile(t, "java").MustRun(t, "WriteValues"))
	if len(old) != len(lines(golden)) {
		t.Fatalf("Hadoop 2 made %d values, and Hadoop 3 made %d", len(old), len(lines(golden)))
	}
	for i, line := range lines(golden) {
		fields := strings.Split(line, "\t")
		if !description(fields[2:]).matches(strings.Split(old[i], "\t"), fields[0], hadoop.V2) {
			t.Errorf("Hadoop 2: %s\nHadoop 3: %s", old[i], line)
		}
	}
}

// A batch is the input of ReadValues.java, and what we make of each value.
type batch struct {
	input []byte
	kinds []string
	want  []description
}

func add[T any](t *testing.T, b *batch, kind string, values []T) {
	t.Helper()
	c, err := writable.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	for i := range values {
		v := &values[i]
		data := c.Append(nil, v)
		d := description{hex.EncodeToString(data), strconv.Itoa(int(c.Hash(v))), "", hex.EncodeToString(c.AppendText(nil, v))}
		if i > 0 && c.Comparable() {
			d[orderColumn] = strconv.Itoa(cmp.Compare(c.Compare(v, &values[i-1]), 0))
		}
		b.input = writable.AppendBytes(writable.AppendUTF(b.input, c.Class()), data)
		b.kinds, b.want = append(b.kinds, kind), append(b.want, d)
	}
}

func addRandom[T any](t *testing.T, b *batch, kind string) {
	t.Helper()
	values, generator := make([]T, 200), rapid.Make[T]()
	for seed := range values {
		values[seed] = generator.Example(seed)
	}
	add(t, b, kind, values)
}

type employee struct {
	Name   string
	Salary int64 `writable:"desc"`
	ID     writable.VInt
}

func (employee) JavaClass() string { return "Employee" }

type note struct{ Text string }

func (n *note) Write(out *writable.DataOutput)    { out.WriteUTF(n.Text) }
func (n *note) ReadFields(in *writable.DataInput) { n.Text = in.ReadUTF() }
func (n *note) String() string                    { return n.Text }
func (*note) JavaClass() string                   { return "Note" }

type textArray []string

func (textArray) JavaClass() string { return "TextArray" }

// awkwardFloats returns values of the shapes that Java's toString treats specially.
func awkwardFloats(n int) (doubles []float64, floats []float32) {
	r := rand.New(rand.NewPCG(1, 2))
	for e := -1074; e <= 1023; e++ {
		doubles = append(doubles, math.Ldexp(1, e), math.Nextafter(math.Ldexp(1, e), 0), float64(e+1075)*math.SmallestNonzeroFloat64)
		floats = append(floats, math.Float32frombits(uint32(e+1075)))
	}
	for range n {
		decimal, _ := strconv.ParseFloat(strconv.Itoa(r.IntN(1<<r.IntN(30)))+"e"+strconv.Itoa(r.IntN(70)-35), 64)
		doubles = append(doubles, decimal, math.Float64frombits(r.Uint64()), math.Ldexp(float64(r.Uint64()>>r.IntN(64)), r.IntN(160)-100))
		floats = append(floats, math.Float32frombits(r.Uint32()))
	}
	for _, v := range doubles {
		floats = append(floats, float32(v))
	}
	return doubles, floats
}

func TestJavaReads(t *testing.T) {
	var b batch
	doubles, floats := awkwardFloats(30000)
	add(t, &b, "double", doubles)
	add(t, &b, "float", floats)
	addRandom[bool](t, &b, "boolean")
	addRandom[int8](t, &b, "byte")
	addRandom[int16](t, &b, "short")
	addRandom[int32](t, &b, "int")
	addRandom[int64](t, &b, "long")
	addRandom[writable.VInt](t, &b, "vint")
	addRandom[writable.VLong](t, &b, "vlong")
	addRandom[string](t, &b, "text")
	addRandom[[]byte](t, &b, "bytes")
	addRandom[writable.UTF8](t, &b, "utf8")
	addRandom[writable.Null](t, &b, "null")
	addRandom[writable.MD5Hash](t, &b, "md5")
	addRandom[employee](t, &b, "employee")
	addRandom[note](t, &b, "note")
	addRandom[textArray](t, &b, "texts")
	addRandom[writable.ArrayPrimitive[uint16]](t, &b, "chars")
	addRandom[writable.ArrayPrimitive[float64]](t, &b, "doubles")
	addRandom[writable.Map[string, employee]](t, &b, "map")
	addRandom[writable.SortedMap[int64, []byte]](t, &b, "sortedmap")

	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		cmd := jvm.MustCompile(t, "java").Command(t.Context(), "ReadValues")
		cmd.Stdin = bytes.NewReader(writable.AppendUTF(bytes.Clone(b.input), ""))
		out, err := hadoop.Output(cmd)
		if err != nil {
			t.Fatal(err)
		}
		got := lines(out)
		if len(got) != len(b.want) {
			t.Fatalf("Java read %d values of %d", len(got), len(b.want))
		}
		failures := map[string]int{}
		for i, line := range got {
			if kind := b.kinds[i]; !b.want[i].matches(strings.Split(line, "\t"), kind, jvm.Version) {
				if failures[kind]++; failures[kind] <= 5 {
					t.Errorf("%s:\nJava %.300s\nGo   %.300s", kind, line, strings.Join(b.want[i][:], "\t"))
				}
			}
		}
		t.Logf("%d values, differences: %v", len(got), failures)
	})
}
