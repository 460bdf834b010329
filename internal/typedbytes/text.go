package typedbytes

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/javastring"
	"github.com/gohadoop/gohadoop/writable"
)

// AppendText appends Java's toString of the value in data.
func AppendText(dst, data []byte) ([]byte, error) {
	in := writable.DataInput{Borrow: true}
	in.Reset(data)
	value := decode(&in, byte(in.ReadInt8()), 0)
	if err := in.Finish(); err != nil {
		return dst, fmt.Errorf("typed bytes: %w", err)
	}
	return append(dst, value.text...), nil
}

// An object is a value's text, and what orders it among the keys of a map.
type object struct {
	code byte
	text string
	rank int64
}

func (o object) compare(other object) int {
	return cmp.Or(cmp.Compare(o.code, other.code), cmp.Compare(o.rank, other.rank), javastring.Compare(o.text, other.text))
}

var (
	floats, _  = writable.For[float32]()
	doubles, _ = writable.For[float64]()
)

func decode(in *writable.DataInput, code byte, depth int) object {
	integer := func(n int64) object { return object{code, strconv.FormatInt(n, 10), n} }
	switch {
	case depth > maxDepth:
		in.Fail(fmt.Errorf("values are nested more than %d deep", maxDepth))
	case code == Byte:
		return integer(int64(in.ReadInt8()))
	case code == Int:
		return integer(int64(in.ReadInt()))
	case code == Long:
		return integer(in.ReadLong())
	case code == Boolean:
		return object{code: code, text: strconv.FormatBool(in.ReadBoolean())}
	case code == Float:
		f := in.ReadFloat()
		return object{code, string(floats.AppendText(nil, &f)), floatRank(float64(f))}
	case code == Double:
		f := in.ReadDouble()
		return object{code, string(doubles.AppendText(nil, &f)), floatRank(f)}
	case code == String:
		return object{code: code, text: string(in.ReadBytes())}
	case hasLength(code):
		return object{code: code, text: hex.EncodeToString(in.ReadBytes())}
	case code == Vector || code == List:
		return object{code: code, text: listText(in, code == List, depth+1)}
	case code == Map:
		return object{code: code, text: mapText(in, depth+1)}
	default:
		in.Fail(fmt.Errorf("%d is not a type code", code))
	}
	return object{}
}

func floatRank(f float64) int64 {
	bits := int64(math.Float64bits(f))
	return bits ^ bits>>63&math.MaxInt64
}

func listText(in *writable.DataInput, marked bool, depth int) string {
	count := math.MaxInt
	if !marked {
		count = int(in.ReadInt())
	}
	var texts []string
	for in.Err() == nil && len(texts) < count {
		code := byte(in.ReadInt8())
		if marked && code == endOfList {
			break
		}
		texts = append(texts, decode(in, code, depth).text)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// mapText sorts the entries, since Java reads them into a TreeMap.
func mapText(in *writable.DataInput, depth int) string {
	entries := map[object]object{}
	for count := in.ReadInt(); count > 0 && in.Err() == nil; count-- {
		key := decode(in, byte(in.ReadInt8()), depth)
		entries[key] = decode(in, byte(in.ReadInt8()), depth)
	}
	var texts []string
	for _, key := range slices.SortedFunc(maps.Keys(entries), object.compare) {
		texts = append(texts, key.text+"="+entries[key].text)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}
